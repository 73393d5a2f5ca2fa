import { joinPath } from "../../../model/paths.js";
import { firstFound, pathIn } from "../targets.js";
import { SOURCE_FOLDERS, sourceOfOutput } from "./build-output.js";
import { fileAt, fileOrIndexAt, indexIn, type Lookup, platformFileAt } from "./files.js";
import { mappedTargets } from "./package-maps.js";
import { type Package, packageAt, packagesAbove } from "./packages.js";

/** The module at a path: a file, a folder's entry, or the source of what a build would put there. */
export function moduleAt(path: string | undefined, lookup: Lookup): string | undefined {
  if (path === undefined) return undefined;
  return fileAt(path, lookup) ?? folderModuleAt(path, lookup);
}

export function folderModuleAt(folder: string, lookup: Lookup): string | undefined {
  const { repository } = lookup;
  if (folder === "" || repository.hasFolder(folder)) {
    const owner = packageAt(folder, repository);
    const entry = owner ? mainOf(owner, lookup) : indexIn(folder, lookup);
    if (entry !== undefined) return entry;
  }
  const [owner] = packagesAbove(folder, repository);
  return (owner && sourceOfOutput(folder, owner, lookup)) ?? platformFileAt(folder, lookup);
}

/** The file that `package/subpath` loads, for the package in `folder`. */
export function entryOf(
  folder: string,
  subpath: string,
  conditions: readonly string[],
  lookup: Lookup,
): string | undefined {
  const { repository, typed } = lookup;
  // Every package of a monorepo asks this of the same few others.
  return repository.memo(
    `javascript:entry:${typed}:${conditions.join()}\0${folder}\0${subpath}`,
    () => findEntry(folder, subpath, conditions, { repository, typed }),
  );
}

function findEntry(
  folder: string,
  subpath: string,
  conditions: readonly string[],
  lookup: Lookup,
): string | undefined {
  const owner = packageAt(folder, lookup.repository);
  if (owner?.get("exports")) {
    const targets = mappedTargets(owner.get("exports"), subpath, conditions);
    if (targets.length === 0) return undefined;
    return firstPresent(owner, targets, lookup) ?? usualEntry(owner, subpath, lookup);
  }
  if (subpath === "") return folderModuleAt(folder, lookup);
  return (
    moduleAt(joinPath(folder, subpath), lookup) ?? (owner && usualEntry(owner, subpath, lookup))
  );
}

function mainOf(owner: Package, lookup: Lookup): string | undefined {
  const entries = owner.get("entries") ?? [];
  // A runtime never loads a declaration file, so plain code takes it last.
  const ordered = lookup.typed
    ? entries
    : entries.toSorted((left, right) => Number(isDeclaration(left)) - Number(isDeclaration(right)));
  return (
    firstPresent(owner, ordered, lookup) ??
    indexIn(owner.folder, lookup) ??
    firstPresent(owner, mappedTargets(owner.get("exports"), "", []), lookup) ??
    (entries.length > 0 ? usualEntry(owner, "", lookup) : undefined)
  );
}

function isDeclaration(path: string): boolean {
  return /\.d\.[cm]?ts$/.test(path);
}

/** The first target that the clone has, or whose source it has. */
export function firstPresent(
  owner: Package,
  targets: readonly string[],
  lookup: Lookup,
): string | undefined {
  return firstFound(targets, (target) => {
    const path = joinPath(owner.folder, target);
    if (path === undefined) return undefined;
    return fileOrIndexAt(path, lookup) ?? sourceOfOutput(path, owner, lookup);
  });
}

/** A bundle is often named after its package, and built from `src/index` or `src/<subpath>`. */
function usualEntry(owner: Package, subpath: string, lookup: Lookup): string | undefined {
  const names = subpath === "" ? ["index", "main"] : [subpath];
  const paths = SOURCE_FOLDERS.flatMap((folder) => names.map((name) => `${folder}/${name}`));
  const typed = { ...lookup, typed: true };
  return firstFound(paths, (path) => fileOrIndexAt(pathIn(owner.folder, path), typed));
}
