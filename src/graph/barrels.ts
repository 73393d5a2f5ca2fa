import type { FileId } from "../model/files.js";
import type { Neighbour } from "../model/links.js";
import type { RepositoryIndex } from "../model/repository-index.js";

/**
 * Whether the link hands names on without using them. Code that also uses them has a second link,
 * except in Python, where one statement does both.
 */
export function onlyPassesOn(index: RepositoryIndex, { file, kind }: Neighbour): boolean {
  return kind === "re-export" && index.files[file]!.language !== "python";
}

/** Whether `user`, which has a direct link to the barrel, can use any name that it passes on. */
export function takesWhole(index: RepositoryIndex, user: FileId, barrel: FileId): boolean {
  // Rust code spells out each name that it takes, so each has a link of its own.
  if (index.files[user]!.language === "rust") return false;
  const own = ownNames(index, barrel);
  const { imports } = index.linkage(user);
  const specifiers = new Set(
    imports
      .filter(({ names }) => names?.some(({ name }) => own.has(name)))
      .map(({ specifier }) => specifier),
  );
  return (
    specifiers.size === 0 ||
    imports.some(
      ({ specifier, names }) =>
        specifiers.has(specifier) && (names?.some(({ name }) => name === "*") ?? true),
    )
  );
}

const ownNamesByIndex = new WeakMap<RepositoryIndex, Map<FileId, ReadonlySet<string>>>();

function ownNames(index: RepositoryIndex, barrel: FileId): ReadonlySet<string> {
  const known = ownNamesByIndex.get(index) ?? new Map<FileId, ReadonlySet<string>>();
  ownNamesByIndex.set(index, known);
  if (!known.has(barrel)) known.set(barrel, new Set(index.linkage(barrel).declares));
  return known.get(barrel)!;
}

/** The files whose names these barrels pass on, however many re-exports lie between. */
export function filesBehind(index: RepositoryIndex, barrels: readonly FileId[]): Set<FileId> {
  const behind = new Set(barrels);
  for (const barrel of behind) {
    for (const { file, kind } of index.linksFrom(barrel))
      if (kind === "re-export") behind.add(file);
  }
  return behind;
}
