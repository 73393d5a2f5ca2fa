// Java, Kotlin and Scala share their packages.
import type { Linkage } from "../../../model/facts.js";
import { familyOf } from "../../../model/languages.js";
import type { EdgeKind, Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import { folderOf, nameOf } from "../../../model/paths.js";
import type { Declaration, Naming, RepositoryView } from "../language.js";
import { addTo } from "../nearest.js";
import { extensionFinder } from "../table/extensions.js";
import { ADDED, MEMBER } from "../table/reader.js";
import { isCapitalised } from "../tokens.js";
import { chooseFor, isOutsidePackage } from "./builds.js";
import { ENCLOSING } from "./imports.js";

const JVM_SOURCE = /^(\w+)\.(?:java|kt|scala|groovy)$/;
/** Android's build writes these into an application's own packages. */
const GENERATED = /\.(?:R|BR|BuildConfig|databinding)(?:\.|$)/;

export function resolveJvm(path: string, linkage: Linkage, repository: RepositoryView): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const ownPackage = linkage.module ?? "";
  const enclosing = [ownPackage];
  const wildcards: string[] = [];
  const isPackage = (name: string): boolean => repository.declaring(`${name}.*`).length > 0;

  function link(specifier: string, candidates: readonly string[], kind: EdgeKind): boolean {
    const chosen = chooseFor(path, candidates, repository);
    // A function's overloads can lie in several files.
    const isOverloaded = !isCapitalised(specifier.split(".").at(-1)) && kind === "import";
    if (chosen.length > 1 && !(isOverloaded && new Set(chosen.map(folderOf)).size === 1))
      unresolved.push({ specifier, reason: "ambiguous" });
    else for (const to of chosen) links.push({ to, kind, reach: "direct" });
    return chosen.length > 0;
  }

  /** In Scala a path can start at any package that is in scope. */
  function spelledOut(specifier: string): string {
    if (!path.endsWith(".scala") || specifier.startsWith("_root_.")) return specifier.replace(/^_root_\./, "");
    const first = specifier.split(".", 1)[0]!;
    const base = [...enclosing, ...wildcards].find(
      (each) => isPackage(`${each}.${first}`) || filesNaming(each, first, repository).length > 0,
    );
    return base ? `${base}.${specifier}` : specifier;
  }

  for (const { specifier, kind, form } of linkage.imports) {
    if (form === ENCLOSING) {
      enclosing.splice(1, 0, specifier.slice(0, -2));
      continue;
    }
    const names = spelledOut(specifier).split(".");
    const firstType = names.findIndex(isCapitalised);
    const packageName = names.slice(0, firstType > 0 ? firstType : -1).join(".");
    const isOwn = isPackage(packageName);
    const opens = isOwn && names.at(-1) === "*" && firstType < 0 && form !== "static";
    if (opens) wildcards.push(packageName);
    if (link(specifier, filesOfQualified(names, repository), kind) || opens) continue;
    // What starts with a type is a member of something in scope.
    if (names.length < 2 || firstType === 0 || GENERATED.test(specifier) || isPackage(specifier)) continue;
    if (isOwn) unresolved.push({ specifier, reason: "no-such-file" });
    else if (!isOutsidePackage(packageName, repository))
      unresolved.push({ specifier, reason: "unknown-package" });
  }

  function linkName(name: string, filesIn: (packageName: string) => readonly string[]): void {
    for (const packageName of enclosing) {
      const siblings = filesIn(packageName).filter(
        (file) => packageName !== "" || sharesDefaultPackage(path, file),
      );
      if (link(name, siblings, "same-package")) return;
    }
    link(name, wildcards.flatMap(filesIn), "import");
  }

  const references = linkage.references ?? [];
  for (const name of references) {
    if (name.includes(".")) link(name, filesOfQualified(spelledOut(name).split("."), repository), "import");
    else if (isCapitalised(name)) linkName(name, (each) => filesNaming(each, name, repository));
  }
  const ofTypes = new Set(links.map(({ to }) => to));
  const extensionsNamed = extensionFinder(linkage, repository);
  for (const reference of references) {
    if (reference.includes(".") || isCapitalised(reference)) continue;
    const isMember = reference.startsWith(ADDED);
    const name = isMember ? reference.slice(1) : reference;
    // It may be inherited from a type that the file names.
    if (repository.declaring(MEMBER + name).some((each) => ofTypes.has(each.path))) continue;
    linkName(name, (each) =>
      isMember
        ? extensionsNamed(name, (found) => isJvm(found) && (found.module ?? "") === each)
        : filesNaming(each, name, repository),
    );
  }
  return { links, unresolved };
}

export const JVM_NAMING: Naming = {
  holders({ module, name, path }, repository) {
    if (module !== "" && repository.declaring(`${module}.*`).length === 0) return undefined;
    const files = filesNaming(module, name, repository).filter(
      (file) => module !== "" || sharesDefaultPackage(path, file),
    );
    return chooseFor(path, files, repository);
  },
  // The members of `TaxKt` are the package's.
  innerModule: ({ module, name }, repository) =>
    filesNaming(module, name, repository).some((file) => file.endsWith(".kt")) ? module : undefined,
};

function isJvm({ language }: Declaration): boolean {
  return familyOf(language) === "java";
}

function filesNaming(packageName: string, name: string, repository: RepositoryView): readonly string[] {
  return (
    topLevelNamed(name, repository).get(packageName) ??
    (isCapitalised(name) ? namedByFile(packageName, repository).get(name) : undefined) ??
    []
  );
}

/** A package's classes that only a file's name tells: Kotlin's `TaxKt`, and those that were not parsed. */
function namedByFile(packageName: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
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
        if (repository.linkage(file).declares.length === 0) addTo(byName, name, file);
      } else if (file.endsWith(".kt")) addTo(byName, `${name[0]!.toUpperCase()}${name.slice(1)}Kt`, file);
    }
    return byName;
  });
}

/** The files that declare this name at their top level, by package. */
function topLevelNamed(name: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo(`java:top-level:${name}`, () => {
    const byPackage = new Map<string, string[]>();
    for (const { path, module } of repository.declaring(name).filter(isJvm))
      addTo(byPackage, module ?? "", path);
    return byPackage;
  });
}

/** The files that hold `package.name`, whatever follows it: an inner type, a member or `*`. */
function filesOfQualified(names: readonly string[], repository: RepositoryView): readonly string[] {
  if (names[0] === "java" && repository.declaring("java.lang.*").length === 0) return [];
  const capitalised = names.findIndex(isCapitalised);
  const last = names.length - 1;
  for (const position of new Set([capitalised, last, last - 1, last - 2])) {
    const name = names[position];
    if (position < Math.min(1, last) || name === undefined || name === "*") continue;
    const files = filesNaming(names.slice(0, position).join("."), name, repository);
    if (files.length > 0) return files;
  }
  return [];
}

/** Files without a package are mostly separate programs. */
function sharesDefaultPackage(path: string, other: string): boolean {
  const root = (file: string): string =>
    folderOf(file).replace(/(^|\/)src\/\w+\/(?:java|kotlin|scala)$/, "$1src");
  return root(path) === root(other);
}
