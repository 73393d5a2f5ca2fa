import type { Linkage } from "../../model/facts.js";
import type { EdgeKind, Link, Resolution, UnresolvedImport } from "../../model/links.js";
import { folderOf } from "../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { addTo, nearestTo, preferring } from "../nearest.js";
import { isCapitalised } from "../tokens.js";
import { isOutsidePackage, projectOf } from "./builds.js";

const OTHER_JVM_EXTENSIONS = [".kt", ".scala", ".groovy"];

export function resolveJava(
  path: string,
  linkage: Linkage,
  repository: RepositoryView,
): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  const ownPackage = linkage.module ?? "";
  const wildcards: string[] = [];

  function link(specifier: string, candidates: readonly string[], kind: EdgeKind): boolean {
    const [to, other] = chooseFor(path, candidates, repository);
    if (other !== undefined) unresolved.push({ specifier, reason: "ambiguous" });
    else if (to !== undefined) links.push({ to, kind, reach: "direct" });
    return to !== undefined;
  }

  for (const { specifier, kind, form } of linkage.imports) {
    const names = specifier.split(".");
    if (link(specifier, filesOfQualified(names, repository), kind)) continue;
    const firstType = names.findIndex(isCapitalised);
    const packageName = names.slice(0, firstType > 0 ? firstType : -1).join(".");
    const isOwn = repository.declaring(`${packageName}.*`).length > 0;
    if (isOwn && names.at(-1) === "*" && firstType < 0 && form !== "static") {
      wildcards.push(packageName);
    } else if (isOwn) {
      unresolved.push({ specifier, reason: "no-such-file" });
    } else if (!isOutsidePackage(packageName, repository)) {
      unresolved.push({ specifier, reason: "unknown-package" });
    }
  }

  for (const name of linkage.references ?? []) {
    if (name.includes(".")) {
      link(name, filesOfQualified(name.split("."), repository), "import");
      continue;
    }
    const byPackage = typesNamed(name, repository);
    const siblings = (byPackage.get(ownPackage) ?? []).filter(
      (file) => ownPackage !== "" || sharesDefaultPackage(path, file, repository),
    );
    if (link(name, siblings, "same-package")) continue;
    link(
      name,
      wildcards.flatMap((packageName) => byPackage.get(packageName) ?? []),
      "import",
    );
  }
  return { links, unresolved };
}

/** The files that declare a top-level type of this name, by package. */
function typesNamed(name: string, repository: RepositoryView): ReadonlyMap<string, string[]> {
  return repository.memo(`java:types:${name}`, () => {
    const byPackage = new Map<string, string[]>();
    for (const { path, language, module } of repository.declaring(name)) {
      if (language === "java") addTo(byPackage, module ?? "", path);
    }
    return byPackage;
  });
}

/** The files that hold `package.Type`, whatever follows it: an inner type, a member or `*`. */
function filesOfQualified(names: readonly string[], repository: RepositoryView): readonly string[] {
  if (names[0] === "java" && repository.declaring("java.lang.*").length === 0) return [];
  const capitalised = names.findIndex(isCapitalised);
  const likely = capitalised > 0 ? [capitalised, names.length - 1] : [names.length - 1];
  for (const position of new Set(likely)) {
    const type = names[position]!;
    if (type === "*") continue;
    const packageNames = names.slice(0, position);
    const files = typesNamed(type, repository).get(packageNames.join("."));
    if (files) return files;
    if (repository.declaring(`${packageNames.join(".")}.*`).length === 0) continue;
    const neighbours = OTHER_JVM_EXTENSIONS.flatMap((extension) =>
      repository.filesNamed(type + extension),
    ).filter((file) => `/${folderOf(file)}`.endsWith(`/${packageNames.join("/")}`));
    if (neighbours.length > 0) return neighbours;
  }
  return [];
}

/** Files without a package are mostly separate programs. */
function sharesDefaultPackage(path: string, other: string, repository: RepositoryView): boolean {
  const root = (file: string): string => folderOf(file).replace(/(^|\/)src\/\w+\/java$/, "$1src");
  return root(path) === root(other) && projectOf(path, repository) === projectOf(other, repository);
}

/** Several projects can each declare a type. More than one file left means an ambiguous name. */
function chooseFor(
  path: string,
  candidates: readonly string[],
  repository: RepositoryView,
): readonly string[] {
  const isMain = /(?:^|\/)src\/main\//.test(path);
  const visible = isMain
    ? candidates.filter((file) => !/(?:^|\/)src\/test\//.test(file))
    : candidates;
  if (visible.length <= 1) return visible;
  const project = projectOf(path, repository);
  const reachable = preferring(visible, (file) => {
    const other = projectOf(file, repository);
    return (
      other === project || (other !== undefined && project?.needs.has(other.artifact) === true)
    );
  });
  return preferring(nearestTo(path, reachable), (file) => /(?:^|\/)src\/main\/java\//.test(file));
}
