// The files that declare a package's names.
import { familyOf } from "../../../model/languages.js";
import { append } from "../../../model/lists.js";
import { folderOf, nameOf } from "../../../model/paths.js";
import type { Declaration, RepositoryView } from "../language.js";
import { preferring } from "../nearest.js";
import { DEPRECATED, TYPE } from "../table/reader.js";
import { isCapitalised } from "../tokens.js";

const JVM_SOURCE = /^(\w+)\.(?:java|kt|scala|groovy)$/;

export function isPackage(name: string, repository: RepositoryView): boolean {
  return repository.declaring(`${name}.*`).length > 0;
}

function isJvm({ language }: Declaration): boolean {
  return familyOf(language) === "java";
}

export function filesNaming(
  packageName: string,
  name: string,
  repository: RepositoryView,
): readonly string[] {
  return (
    topLevelNamed(name, repository).get(packageName) ??
    (isCapitalised(name)
      ? namedByFile(packageName, repository).get(name)
      : topLevelNamed(DEPRECATED + name, repository).get(packageName)) ??
    []
  );
}

/** A package's classes that only a file's name tells: Kotlin's `TaxKt`, and those that were not parsed. */
function namedByFile(
  packageName: string,
  repository: RepositoryView,
): ReadonlyMap<string, string[]> {
  return repository.memo(`java:by-file:${packageName}`, () => {
    const parsed = new Set(repository.declaring(`${packageName}.*`).map(({ path }) => path));
    const folders = new Set([...parsed].map(folderOf));
    for (const folder of [...folders])
      folders.add(folder.replace(/(?<=\bsrc\/\w{1,20}\/)java\//, "kotlin/"));
    const byName = new Map<string, string[]>();
    for (const file of [...folders].flatMap((folder) => repository.filesIn(folder))) {
      const name = JVM_SOURCE.exec(nameOf(file))?.[1];
      if (name === undefined) continue;
      if (!parsed.has(file)) {
        if (repository.linkage(file).declares.length === 0) append(byName, name, file);
      } else if (file.endsWith(".kt"))
        append(byName, `${name[0]!.toUpperCase()}${name.slice(1)}Kt`, file);
    }
    return byName;
  });
}

/** The files that declare this name at their top level, by package. */
function topLevelNamed(name: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo(`java:top-level:${name}`, () => {
    const byPackage = new Map<string, string[]>();
    for (const { path, module } of repository.declaring(name).filter(isJvm))
      append(byPackage, module ?? "", path);
    return byPackage;
  });
}

/** The files that hold `package.name`, whatever follows it: an inner type, a member or `*`. */
export function filesOfQualified(
  names: readonly string[],
  repository: RepositoryView,
): readonly string[] {
  if (names[0] === "java" && repository.declaring("java.lang.*").length === 0) return [];
  const capitalised = names.findIndex(isCapitalised);
  const last = names.length - 1;
  for (const position of new Set([capitalised, last, last - 1, last - 2])) {
    const name = names[position];
    if (position < Math.min(1, last) || name === undefined || name === "*") continue;
    const packageName = names.slice(0, position).join(".");
    const files = filesNaming(packageName, name, repository);
    // Scala's alias of a type yields to the object of its name.
    const aliases = files.length > 1 ? filesNaming(packageName, TYPE + name, repository) : [];
    if (files.length > 0) return preferring(files, (file) => !aliases.includes(file));
  }
  return [];
}

/** Files without a package are mostly separate programs. */
export function sharesDefaultPackage(path: string, other: string): boolean {
  const root = (file: string): string =>
    folderOf(file).replace(/(^|\/)src\/\w+\/(?:java|kotlin|scala)$/, "$1src");
  return root(path) === root(other);
}
