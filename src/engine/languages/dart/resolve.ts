import type { Import, Linkage } from "../../../model/facts.js";
import type { Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import { append } from "../../../model/lists.js";
import { folderOf, joinPath } from "../../../model/paths.js";
import { PUBSPEC } from "../../manifests/pubspec.js";
import type { RepositoryView } from "../language.js";
import { nearestTo } from "../nearest.js";
import { ADDED } from "../table/reader.js";
import { AMBIGUOUS, fileTarget, OUTSIDE, type Target, UNKNOWN_PACKAGE } from "../targets.js";

// The forms of a directive. One that is `HIDING` lists the names that it leaves out.
export const PART = "part";
export const PART_OF = "part of";
export const HIDING = "hide";
/** Before the name by which parts know a library. */
export const LIBRARY = "library:";

export function resolveDart(
  path: string,
  linkage: Linkage,
  repository: RepositoryView,
): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const used = new Set(
    withParts(path, repository)
      .flatMap((file) => repository.linkage(file).references ?? [])
      .map((name) => name.slice(Math.max(0, name.indexOf(ADDED)))),
  );
  for (const directive of linkage.imports) {
    const { specifier, kind, form } = directive;
    const target = targetOf(specifier, path, repository);
    if (target.kind === "unresolved") unresolved.push({ specifier, reason: target.reason });
    if (target.kind !== "file") continue;
    const definers = new Set<string>();
    if (kind !== "re-export" && form !== PART && form !== PART_OF) {
      const offered = offeredBy(target.path, repository);
      for (const reference of used)
        for (const name of prefixOf(directive)
          ? [reference, reference.replace(ADDED, "")]
          : [reference])
          if (offered.has(name) && admits(directive, name)) definers.add(offered.get(name)!);
    }
    const isDirect = definers.delete(target.path) || definers.size === 0;
    links.push({ to: target.path, kind, reach: isDirect ? "direct" : "barrel" });
    for (const to of definers) links.push({ to, kind, reach: "behind-barrel" });
  }
  return { links, unresolved };
}

/** `module` is a prefix, a URI, or empty for the names that need no prefix. */
export function filesOffering(
  module: string,
  name: string,
  path: string,
  repository: RepositoryView,
): string[] {
  const [library = path] = filesOf(path, ({ form }) => form === PART_OF, repository);
  const isMeant = (directive: Import): boolean =>
    directive.specifier === module ||
    (directive.kind !== "re-export" &&
      (prefixOf(directive) ?? "") === module &&
      admits(directive, name));
  return [
    ...(module === "" ? withParts(library, repository) : []),
    ...filesOf(library, isMeant, repository).flatMap(
      (file) => offeredBy(file, repository).get(name) ?? [],
    ),
  ];
}

function prefixOf({ names }: Import): string | undefined {
  return names?.find(({ name }) => name === "*")?.alias;
}

/** An extension's members come with its name, which they do not tell. */
function admits({ names = [], form }: Import, name: string): boolean {
  const listed = names.filter((each) => each.name !== "*");
  if (listed.length === 0 || name.startsWith(ADDED)) return true;
  return listed.some((each) => each.name === name) !== (form === HIDING);
}

function filesOf(
  path: string,
  isWanted: (directive: Import) => boolean,
  repository: RepositoryView,
): string[] {
  return repository
    .linkage(path)
    .imports.filter(isWanted)
    .flatMap(({ specifier }) => {
      const target = targetOf(specifier, path, repository);
      return target.kind === "file" ? target.path : [];
    });
}

function withParts(library: string, repository: RepositoryView): string[] {
  return [library, ...filesOf(library, ({ form }) => form === PART, repository)];
}

/** Each name that a library offers, with the file that declares it. */
function offeredBy(library: string, repository: RepositoryView): ReadonlyMap<string, string> {
  return repository.memo(`dart:offered:${library}`, () => {
    const offered = new Map<string, string>();
    const whole = new Set<string>();
    const pending = [{ file: library, filters: [] as Import[] }];
    for (const { file, filters } of pending) {
      if (whole.has(file) || pending.length > MOST_EXPORTS) continue;
      if (filters.length === 0) whole.add(file);
      const { declares, imports } = repository.linkage(file);
      for (const name of declares)
        if (!offered.has(name) && filters.every((filter) => admits(filter, name)))
          offered.set(name, file);
      for (const directive of imports) {
        const passesOn = directive.kind === "re-export" || directive.form === PART;
        const target =
          passesOn &&
          !filters.includes(directive) &&
          targetOf(directive.specifier, file, repository);
        if (target && target.kind === "file")
          pending.push({
            file: target.path,
            filters: directive.names?.length ? [...filters, directive] : filters,
          });
      }
    }
    return offered;
  });
}

/** Bounds a walk through exports that filter each other in a circle. */
const MOST_EXPORTS = 20_000;

function targetOf(uri: string, path: string, repository: RepositoryView): Target {
  const existing = (file: string | undefined): Target =>
    fileTarget(file !== undefined && repository.hasFile(file) ? file : undefined);
  const only = (files: readonly string[], then: (file: string | undefined) => Target): Target => {
    const [first, other] = nearestTo(path, files);
    return other === undefined ? then(first) : AMBIGUOUS;
  };
  if (uri.startsWith(LIBRARY))
    return only(
      repository.declaring(uri).map((found) => found.path),
      fileTarget,
    );
  const [, name, rest] = /^package:([^/]+)\/(.*)/.exec(uri) ?? [];
  if (name === undefined) {
    if (/^\w+:/.test(uri)) return OUTSIDE;
    // Within `lib`, a URI is relative to the package's own, and cannot climb out of it.
    const [, lib, inner] = /^(.*?(?:^|\/)lib)\/(.*)/.exec(path) ?? [];
    const direct = existing(joinPath(folderOf(path), uri));
    if (direct.kind === "file" || lib === undefined) return direct;
    return existing(
      lib + decodeURI(new URL(encodeURI(uri), `file:///${encodeURI(inner!)}`).pathname),
    );
  }
  const { manifests, dependencies } = repository.memo("dart:packages", () => {
    const manifests = new Map<string | undefined, string[]>();
    const configs = repository.configs(PUBSPEC);
    for (const [manifest, config] of configs) append(manifests, config.name, manifest);
    return {
      manifests,
      dependencies: new Set([...configs.values()].flatMap((config) => config.dependencies)),
    };
  });
  if (!manifests.has(name)) return dependencies.has(name) ? OUTSIDE : UNKNOWN_PACKAGE;
  return only(manifests.get(name)!, (manifest) =>
    existing(joinPath(folderOf(manifest!), `lib/${rest!}`)),
  );
}
