import { PASSED_ON } from "../languages/javascript/linkage.js";
import type { FileId } from "../model/files.js";
import type { Neighbour } from "../model/links.js";
import { nameOf } from "../model/paths.js";
import type { RepositoryIndex } from "../model/repository-index.js";

/**
 * Whether the link hands names on without using them. Code that also uses them has a second link,
 * except in Python, where one statement does both.
 */
export function onlyPassesOn(index: RepositoryIndex, { file, kind }: Neighbour): boolean {
  return kind === "re-export" && index.files[file]!.language !== "python";
}

/** Whether the file of a direct link to the barrel can use any name that the barrel passes on. */
export function takesWhole(index: RepositoryIndex, link: Neighbour, barrel: FileId): boolean {
  // Rust code spells out each name that it takes, so each has a link of its own.
  if (index.files[link.file]!.language === "rust") return false;
  const own = ownNames(index, barrel);
  // A link does not say which import made it, so any that could have done so counts.
  const imports = index.linkage(link.file).imports.filter(({ kind }) => kind === link.kind);
  const specifiers = new Set(
    imports
      .filter(({ names }) => names?.some(({ name }) => own.has(name)))
      .map(({ specifier }) => specifier),
  );
  return (
    specifiers.size === 0 ||
    imports.some(({ specifier, kind, names = [] }) => {
      // `import "./a"` takes nothing, and `import("./a")` all.
      if (names.length === 0) return kind !== "import";
      const usesMembers = names.length > 1 && !specifiers.has(specifier);
      return !usesMembers && names.some(({ name }) => name === "*");
    })
  );
}

const ownNamesByIndex = new WeakMap<RepositoryIndex, Map<FileId, ReadonlySet<string>>>();

function ownNames(index: RepositoryIndex, barrel: FileId): ReadonlySet<string> {
  const known = ownNamesByIndex.get(index) ?? new Map<FileId, ReadonlySet<string>>();
  ownNamesByIndex.set(index, known);
  if (!known.has(barrel)) known.set(barrel, new Set(index.linkage(barrel).declares));
  return known.get(barrel)!;
}

/** The files whose names these may pass on, however many re-exports lie between. */
export function filesBehind(index: RepositoryIndex, files: readonly FileId[]): Set<FileId> {
  const behind = new Set(files);
  for (const barrel of behind) {
    const passesImports = passesImportsOn(index, barrel);
    for (const { file, kind } of index.linksFrom(barrel))
      if (kind === "re-export" || passesImports) behind.add(file);
  }
  return behind;
}

/** As `import { a } from "./a"; export { a }` does, and a Python module asked for what it imports. */
function passesImportsOn(index: RepositoryIndex, file: FileId): boolean {
  const { path, language } = index.files[file]!;
  if (language !== "python")
    return index.linkage(file).imports.some(({ form }) => form === PASSED_ON);
  const module = nameOf(path).split(".")[0];
  const own = ownNames(index, file);
  const imported = new Set(
    index
      .linkage(file)
      .imports.flatMap(({ names = [] }) => names.map(({ name, alias }) => alias ?? name))
      .filter((name) => name !== "*" && !own.has(name)),
  );
  return index
    .linksTo(file)
    .flatMap((user) => index.linkage(user.file).imports)
    .filter(({ specifier }) => specifier.split(".").at(-1) === module)
    .some(({ names }) => names?.some(({ name }) => imported.has(name)));
}
