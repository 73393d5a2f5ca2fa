import type { Import } from "../../model/facts.js";
import type { Link, Resolution, UnresolvedImport } from "../../model/links.js";

/** Where an import leads. "Outside" is the standard library or a declared dependency. */
export type Target =
  | { readonly kind: "file"; readonly path: string }
  | { readonly kind: "outside" }
  | { readonly kind: "unresolved"; readonly reason: UnresolvedImport["reason"] };

export const OUTSIDE: Target = { kind: "outside" };
export const NO_SUCH_FILE: Target = { kind: "unresolved", reason: "no-such-file" };
export const UNKNOWN_PACKAGE: Target = { kind: "unresolved", reason: "unknown-package" };
export const AMBIGUOUS: Target = { kind: "unresolved", reason: "ambiguous" };
export const COMPUTED: Target = { kind: "unresolved", reason: "computed" };

export function fileTarget(path: string | undefined): Target {
  return path === undefined ? NO_SUCH_FILE : { kind: "file", path };
}

/** The first result that is not undefined. Later items are not tried, so the view is asked less. */
export function firstFound<Item, Result>(
  items: Iterable<Item>,
  find: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = find(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

/** `folder/name`, where the root folder is "". */
export function pathIn(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** The path as seen from a folder that holds it. */
export function pathFrom(folder: string, path: string): string {
  return folder === "" ? path : path.slice(folder.length + 1);
}

/** For a language in which an import is an edge to its target, and no more. */
export function resolutionOf(
  imports: readonly Import[],
  targetsOf: (found: Import) => Target | readonly Target[],
): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  for (const found of imports) {
    const { specifier, kind } = found;
    for (const target of [targetsOf(found)].flat()) {
      if (target.kind === "file") links.push({ to: target.path, kind, reach: "direct" });
      else if (target.kind === "unresolved") unresolved.push({ specifier, reason: target.reason });
    }
  }
  return { links, unresolved };
}

/** The one candidate. Undefined when there is none. */
export function onlyOf(paths: readonly string[]): Target | undefined {
  return paths.length > 1 ? AMBIGUOUS : paths.length === 1 ? fileTarget(paths[0]) : undefined;
}
