import type { FileId } from "../../model/files.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import type { ChangedSymbol } from "../inputs.js";

/** Those of `paths` that import the symbol, directly or through barrels. */
export function importersOf(
  index: RepositoryIndex,
  changed: Pick<ChangedSymbol, "symbol" | "path" | "kind">,
  paths: ReadonlySet<string>,
): string[] {
  const names = changed.symbol.split("(", 1)[0]!.split(/::|[.#\\]/);
  const importers = definersOf(index, changed.path, names, paths).flatMap((definer) => {
    const reachedBy = namesThatReach(index, definer, names);
    return index
      .linksTo(definer)
      .filter(({ file }) => paths.has(index.files[file]!.path))
      .filter(({ file }) => changed.kind === "module" || takesAny(index, file, definer, reachedBy))
      .map(({ file }) => index.files[file]!.path);
  });
  return [...new Set(importers)];
}

/** Without a path, the symbol is looked for in what the files import. */
function definersOf(
  index: RepositoryIndex,
  path: string | undefined,
  names: readonly string[],
  importers: ReadonlySet<string>,
): FileId[] {
  if (path !== undefined) return [index.fileAt(path) ?? []].flat();
  const imported = [...importers]
    .flatMap((importer) => index.fileAt(importer) ?? [])
    .flatMap((file) => index.linksFrom(file).map((link) => link.file));
  return [...new Set(imported)].filter((file) => index.linkage(file).declares.includes(names[0]!));
}

/** A method is reached through its class, and any name through the aliases that barrels give it. */
function namesThatReach(
  index: RepositoryIndex,
  definer: FileId,
  written: readonly string[],
): Set<string> {
  const names = new Set(written);
  for (const { name, parent } of index.definitions(definer).toReversed()) {
    if (parent !== undefined && names.has(name)) names.add(parent);
  }
  const barrels = new Set([definer]);
  for (const barrel of barrels) {
    for (const { file, kind } of index.linksTo(barrel)) if (kind === "re-export") barrels.add(file);
    const passedOn = index.linkage(barrel).imports.filter(({ kind }) => kind === "re-export");
    for (const { name, alias } of passedOn.flatMap((statement) => statement.names ?? [])) {
      if (alias !== undefined && (names.has(name) || name === "*")) names.add(alias);
    }
  }
  return names;
}

function takesAny(
  index: RepositoryIndex,
  importer: FileId,
  definer: FileId,
  names: ReadonlySet<string>,
): boolean {
  const { imports, references = [] } = index.linkage(importer);
  const taken = [
    ...references,
    ...imports.flatMap((statement) => (statement.names ?? []).map(({ name }) => name)),
    ...imports.map(({ specifier }) => specifier),
  ].flatMap((name) => name.split(/::|[.\\]/));
  if (taken.some((name) => names.has(name))) return true;

  // It is linked to the file and names nothing else of it, so it takes the module whole.
  const declared = new Set(index.linkage(definer).declares);
  return !taken.some((name) => declared.has(name));
}
