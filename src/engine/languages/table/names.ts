// Links by the names that a file uses, for languages in which they need no import.
import type { Linkage } from "../../../model/facts.js";
import { append } from "../../../model/lists.js";
import type { RepositoryView } from "../language.js";
import { preferring } from "../nearest.js";
import { isCapitalised, setOf } from "../tokens.js";
import { ADDED, MEMBER, TYPE } from "./reader.js";

const COMPOUND = /[a-z][A-Z]/;
/** Compounds that the standard libraries use too. */
const STANDARD =
  setOf(`compactMap filterNot filterNotNull firstOrNull flatMap forEach isEmpty isNotEmpty
  lastOrNull mapError mapNotNull onEach rawValue singleOrNull takeWhile dropWhile toList toSet toString withIndex`);

/** The files that declare a name, of those that one file can see. */
type Declarers = (name: string) => readonly string[];

/**
 * Gives `link` each name with its candidates, types first. `link` gives the files that it chose.
 *
 * A member that an extension adds is linked when the value's type is the extended one. Where that is
 * not known, its name must be a compound that no type of the repository has as its own.
 */
export function linkByNames(
  { references = [], imports, declares }: Linkage,
  repository: RepositoryView,
  declarers: Declarers,
  link: (name: string, candidates: readonly string[]) => readonly string[],
  imported: readonly string[] = [],
): void {
  const bare = references
    .filter((name) => !name.includes(".") && !name.includes(ADDED))
    .map((name) => name.replace(TYPE, ""));
  const onlyTypes = new Set(references.filter((name) => name.startsWith(TYPE)));
  const declaringType = (name: string): readonly string[] => {
    const aliases = onlyTypes.has(TYPE + name) ? declarers(TYPE + name) : [];
    return aliases.length > 0 ? aliases : declarers(name);
  };
  const isBare = new Set(bare);
  const types = bare.filter(isCapitalised);
  const linked = new Set([
    ...imported,
    ...types.flatMap((name) => link(name, declaringType(name))),
  ]);
  const named = new Set([
    ...types,
    ...declares,
    ...imports.map(({ specifier }) => specifier.split(".").at(-1)),
  ]);
  const extendsNamed = (file: string, name: string): boolean =>
    extendedIn(file, repository)
      .get(name)
      ?.some((type) => named.has(type)) === true;

  for (const name of bare.filter((each) => !isCapitalised(each))) {
    // It may be inherited from a type that the file names.
    if (repository.declaring(MEMBER + name).some(({ path }) => linked.has(path))) continue;
    link(
      name,
      preferring(declarers(name), (file) => extendsNamed(file, name)),
    );
  }
  for (const reference of references.filter((each) => each.includes(ADDED))) {
    const [type, name] = reference.split(ADDED) as [string, string];
    const candidates = declarers(ADDED + name);
    if (candidates.length === 0 || (isBare.has(name) && declarers(name).length > 0)) continue;
    const exact = candidates.filter((file) =>
      extendedIn(file, repository).get(name)?.includes(type),
    );
    if (exact.length > 0) link(name, exact);
    if (exact.length > 0 || !COMPOUND.test(name) || STANDARD.has(name)) continue;
    if (repository.declaring(MEMBER + name).length > 0) continue;
    // A type from outside does not inherit from one of the repository's.
    const isOutside = type !== "" && declarers(type).length === 0;
    const possible = candidates.filter(
      (file) =>
        !isOutside ||
        extendedIn(file, repository)
          .get(name)
          ?.some((each) => declarers(each).length === 0),
    );
    const likely = preferring(possible, (file) => extendsNamed(file, name));
    if (likely.length === 1) link(name, likely);
  }
}

/** By each name that the file adds, the types that it adds it to. */
function extendedIn(file: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo(`table:extended:${file}`, () => {
    const types = new Map<string, string[]>();
    for (const [type, name] of repository.linkage(file).declares.map((each) => each.split(ADDED)))
      if (type && name) append(types, name, type);
    return types;
  });
}
