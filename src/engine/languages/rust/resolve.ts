import type { Import, Linkage } from "../../../model/facts.js";
import { roleOf } from "../../../model/file-roles.js";
import type { EdgeKind, Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import { append } from "../../../model/lists.js";
import type { RepositoryView } from "../language.js";
import { isCapitalised } from "../tokens.js";
import { bindingOf, fileOfModule, rootOf } from "./modules.js";
import { type Destination, destinationOf, macroFiles } from "./names.js";

export function resolveRust(
  path: string,
  linkage: Linkage,
  repository: RepositoryView,
): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const imports = new Map(linkage.imports.map((imported) => [imported, bindingOf(imported)]));
  const withPath = new Set(
    [...imports].flatMap(([{ form }, { scope, name }]) => (form === "path" ? scope + name : [])),
  );

  function linkTo(end: Destination, written: string, kind: EdgeKind): void {
    const macros =
      end.outcome === "lost" ? macroFiles(end.holders[0]!, written, repository) : undefined;
    const definers = new Set([
      ...end.modules.map(({ file }) => file),
      ...end.items,
      ...(macros ?? []),
    ]);
    if (end.outcome !== "found" && !macros) for (const file of end.holders) definers.add(file);
    // A module's file is reached by its own name, not passed on by its parent.
    const name = written.slice(written.lastIndexOf(":") + 1);
    const isChild = (file: string): boolean =>
      file.endsWith(`/${name}.rs`) || file.endsWith(`/${name}/mod.rs`);
    const onlyModules =
      end.items.length === 0 && end.modules.length > 0 && [...definers].every(isChild);
    const barrels = onlyModules
      ? []
      : end.holders.filter((file) => file !== path && !definers.has(file));
    const isPassedOn = barrels.length > 0 && !end.holders.some((file) => definers.has(file));
    // Within the file itself, a name that comes through one of its globs has that glob's edge.
    const throughOwnGlob =
      end.holders[0] === path &&
      kind === "import" &&
      !written.includes(":") &&
      end.modules.length === 0;
    for (const to of barrels) links.push({ to, kind, reach: "barrel" });
    for (const to of definers) {
      links.push({ to, kind, reach: isPassedOn || throughOwnGlob ? "behind-barrel" : "direct" });
    }
  }

  function resolveUse({ specifier, kind }: Import, scope: string): void {
    const isGlob = specifier.endsWith("*");
    const segments = specifier.split("::").slice(0, isGlob ? -1 : undefined);
    const end = destinationOf({ file: path, scope }, segments, repository);
    const isStranger =
      end.outcome === "unknown" && !isCapitalised(segments[0]) && segments.length > 1;
    if (isStranger) unresolved.push({ specifier, reason: "unknown-package" });
    else if (end.outcome === "lost-midway") unresolved.push({ specifier, reason: "no-such-file" });
    else linkTo(end, segments.join("::"), kind);
  }

  for (const [imported, { scope, name }] of imports) {
    const { specifier, kind, form } = imported;
    if (form === undefined) {
      resolveUse(imported, scope);
      continue;
    }
    const to = fileOfModule(path, imported, repository);
    if (to !== undefined) links.push({ to, kind, reach: "direct" });
    else if (form !== "mod" || !withPath.has(scope + name))
      unresolved.push({ specifier, reason: "no-such-file" });
  }

  for (const reference of linkage.references ?? []) {
    if (reference.endsWith("!")) {
      const files = macroFiles(path, reference.slice(0, -1), repository) ?? [];
      for (const to of files) links.push({ to, kind: "same-package", reach: "direct" });
      continue;
    }
    const [scope, written] = reference.split(" ") as [string, string];
    const end = destinationOf({ file: path, scope }, written.split("::"), repository);
    if (end.outcome !== "lost-midway") linkTo(end, written, "import");
  }
  for (const type of linkage.declares.filter(isCapitalised)) {
    for (const to of implementersOf(type, repository).get(path) ?? [])
      links.push({ to, kind: "same-package", reach: "direct" });
  }
  return { links, unresolved };
}

/** By the file that defines a type of this name, the files of its crate with an `impl` of it. */
function implementersOf(type: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  const implementers = repository.declaring(`impl ${type}`);
  if (implementers.length === 0) return new Map();
  return repository.memo(`rust:implementers:${type}`, () => {
    const byDefiner = new Map<string, string[]>();
    for (const { path: file } of implementers) {
      if (roleOf(file) === "test") continue;
      const root = rootOf(file, repository).file;
      // `impl super::Pool` binds no name, but is among the references.
      const qualified = repository
        .linkage(file)
        .references?.find((reference) => reference[0] === " " && reference.endsWith(`::${type}`));
      const written = (qualified?.trimStart() ?? type).split("::");
      for (const definer of destinationOf({ file, scope: "" }, written, repository).items) {
        if (rootOf(definer, repository).file === root) append(byDefiner, definer, file);
      }
    }
    return byDefiner;
  });
}
