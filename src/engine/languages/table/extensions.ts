import type { Linkage } from "../../../model/facts.js";
import type { Declaration, RepositoryView } from "../language.js";
import { addTo } from "../nearest.js";
import { ADDED, MEMBER } from "./reader.js";

const COMPOUND = /[a-z][A-Z]/;

/**
 * Finds the files whose extension a file means by `value.name`. The value's type is not known, so
 * the file must name the extended type, or the name be a compound that no type has as a member.
 */
export function extensionFinder(
  { references = [], imports, declares }: Linkage,
  repository: RepositoryView,
): (name: string, isVisible: (declaration: Declaration) => boolean) => string[] {
  const imported = imports.map(({ specifier }) => specifier.slice(specifier.lastIndexOf(".") + 1));
  const named = new Set([...references, ...declares, ...imported]);
  return (name, isVisible) => {
    const files = repository.declaring(ADDED + name).filter(isVisible).map(({ path }) => path);
    if (files.length === 0) return files;
    if (repository.declaring(MEMBER + name).length > 0) return [];
    const ofNamedType = files.filter((file) =>
      extendedIn(file, repository).get(name)?.some((type) => named.has(type)),
    );
    return ofNamedType.length === 0 && files.length === 1 && COMPOUND.test(name) ? files : ofNamedType;
  };
}

/** By each name that the file adds, the types that it adds it to. */
export function extendedIn(file: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo(`table:extended:${file}`, () => {
    const types = new Map<string, string[]>();
    for (const [type, name] of repository.linkage(file).declares.map((each) => each.split(ADDED)))
      if (type && name) addTo(types, name, type);
    return types;
  });
}
