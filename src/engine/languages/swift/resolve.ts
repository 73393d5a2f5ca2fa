// An import names a whole module, and a module's own files need none, so files are linked by names.
import type { Linkage } from "../../../model/facts.js";
import { roleOf } from "../../../model/file-roles.js";
import type { Link, Resolution, UnresolvedImport } from "../../../model/links.js";
import { folderOf, joinPath } from "../../../model/paths.js";
import { SWIFT_PACKAGE } from "../../manifests/swift-package.js";
import type { RepositoryView } from "../language.js";
import { nearestAbove, nearestTo, preferring } from "../nearest.js";
import { linkByNames } from "../table/names.js";
import { ADDED, ANNOTATION, TYPE } from "../table/reader.js";
import { pathFrom, pathIn } from "../targets.js";
import { isCapitalised, setOf } from "../tokens.js";

/** What a file with an `@_exported import` declares. */
export const EXPORTER = "@_exported";

/** Beside SwiftUI, another module's type of such a name has to be qualified. */
const SWIFT_UI =
  setOf(`Alert Button Color Environment Font Form Grid Group Image Label Link List Menu Notification
  Section Settings State Table Text Visibility`);

/** A package's target, or else a folder beside an Xcode project. */
interface Module {
  readonly name: string;
  readonly folder: string;
  /** The folder of the Xcode project, any of whose targets may hold the file. */
  readonly project?: string;
}

export function resolveSwift(
  path: string,
  linkage: Linkage,
  repository: RepositoryView,
): Resolution {
  const links: Link[] = [];
  const unresolved: UnresolvedImport[] = [];
  if (SWIFT_PACKAGE.matches(path)) return { links, unresolved };
  function link(name: string, files: readonly string[]): readonly string[] {
    const [to, other] = nearestTo(path, files);
    if (other !== undefined && isCapitalised(name))
      unresolved.push({ specifier: name, reason: "ambiguous" });
    if (to === undefined || other !== undefined) return [];
    links.push({
      to,
      kind: distance(path, to, repository) === 1 ? "import" : "same-package",
      reach: "direct",
    });
    return [to];
  }
  const imports = importsOf(path, repository);
  const declarers = (name: string): readonly string[] =>
    filesNaming(name, path, repository).filter(
      (file) =>
        !(
          SWIFT_UI.has(name.replace(ANNOTATION, "")) &&
          imports.has("SwiftUI") &&
          distance(path, file, repository) === 1
        ),
    );
  linkByNames(linkage, repository, declarers, link);
  for (const [module, name] of (linkage.references ?? []).map((each) => each.split(ADDED)))
    if (name && imports.has(module!))
      link(
        name,
        filesDeclaring(name, repository).filter(
          (file) => moduleOf(file, repository).name === module,
        ),
      );
  return { links, unresolved };
}

function filesDeclaring(name: string, repository: RepositoryView): string[] {
  return repository
    .declaring(name)
    .flatMap(({ language, path }) => (language === "swift" ? path : []));
}

/** The nearest files that declare the name at their top level, of those that `path` can see. */
export function filesNaming(
  name: string,
  path: string,
  repository: RepositoryView,
): readonly string[] {
  const files = filesDeclaring(name, repository);
  const distances = files.map((file) => distance(path, file, repository));
  const least = distances.reduce((one, other) => Math.min(one, other), Number.MAX_VALUE);
  const aliases = new Set(files.length > 1 ? filesDeclaring(TYPE + name, repository) : []);
  return preferring(
    files.filter((_, at) => distances[at] === least),
    (file) => !aliases.has(file),
  );
}

/** Its own module hides those that it imports, which hide the rest of its Xcode project. */
function distance(path: string, file: string, repository: RepositoryView): number {
  const [own, other] = [moduleOf(path, repository), moduleOf(file, repository)];
  if (SWIFT_PACKAGE.matches(file)) return Infinity;
  const isTest = (each: string): boolean => roleOf(each) === "test";
  if (other.project !== undefined && isTest(file) && !isTest(path)) return Infinity;
  if (own.folder === other.folder) return 0;
  if (importsOf(path, repository).has(other.name)) return 1;
  return own.project !== undefined && own.project === other.project ? 2 : Infinity;
}

function moduleOf(path: string, repository: RepositoryView): Module {
  const { targets, projects } = repository.memo("swift:modules", () => {
    const targets = new Map<string, Module>();
    for (const [manifest, config] of repository.configs(SWIFT_PACKAGE))
      for (const { name, folders } of config.targets)
        for (const folder of folders.flatMap((each) => joinPath(folderOf(manifest), each) ?? []))
          targets.set(folder, { name: name.replaceAll("-", "_"), folder });
    const roots = repository.filesNamed("project.pbxproj").map((file) => folderOf(folderOf(file)));
    return { targets, projects: new Map(roots.map((root) => [root, root])) };
  });
  return repository.memo(`swift:module:${folderOf(path)}`, () => {
    const project = nearestAbove(path, projects) ?? "";
    // A manifest can compute its targets, which still lie where they do by default.
    const [, parent, target] = /^(.*?(?:^|\/)Sources\/)([^/]+)\//.exec(path) ?? [];
    if (target && repository.hasFile(parent!.replace(/Sources\/$/, "Package.swift")))
      return nearestAbove(path, targets) ?? { name: target, folder: parent! + target };
    const name = folderOf(pathFrom(project, path)).split("/", 1)[0]!;
    return nearestAbove(path, targets) ?? { name, folder: pathIn(project, name), project };
  });
}

/** With the modules that those pass on by `@_exported import`. */
function importsOf(path: string, repository: RepositoryView): ReadonlySet<string> {
  return repository.memo(`swift:imports:${path}`, () => {
    const names = new Set(repository.linkage(path).imports.map(({ specifier }) => specifier));
    names.add(moduleOf(path, repository).name);
    const exporters = repository.declaring(EXPORTER).map((found) => found.path);
    for (const name of names)
      for (const file of exporters.filter((each) => moduleOf(each, repository).name === name))
        for (const { specifier, kind } of repository.linkage(file).imports)
          if (kind === "re-export") names.add(specifier);
    return names;
  });
}
