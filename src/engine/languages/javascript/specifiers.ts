import { isDeepStrictEqual } from "node:util";
import type { Import } from "../../../model/facts.js";
import { languageOf } from "../../../model/languages.js";
import { folderOf, isInside, joinPath } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { nearestTo } from "../nearest.js";
import {
  AMBIGUOUS,
  fileTarget,
  firstFound,
  NO_SUCH_FILE,
  OUTSIDE,
  pathFrom,
  pathIn,
  type Target,
  UNKNOWN_PACKAGE,
} from "../targets.js";
import { isBuiltin } from "./builtins.js";
import { fileAt, type Lookup } from "./files.js";
import { FRAMEWORKS } from "./frameworks.js";
import { REFERENCE_PATH } from "./imports.js";
import { type Mapping, mappingsFor, type Mapped } from "./mappings.js";
import { entryOf, firstPresent, folderModuleAt, moduleAt } from "./package-entries.js";
import { mappedTargets } from "./package-maps.js";
import {
  installedAs,
  packageFolderOf,
  packagesAbove,
  rangeOf,
  splitSpecifier,
  packageAt,
} from "./packages.js";
import { aliasTargets, type Project, projectOf, projectsIncluding } from "./projects.js";

/** The file that imports, with what decides how its specifiers resolve. */
interface Importer extends Lookup {
  readonly path: string;
}

/** An importer with its surroundings. Files that share these share their answers. */
interface Placed extends Importer {
  readonly project: Project | undefined;
  readonly packageFolder: string;
}

/** The form of an import in a stylesheet, for which a package has conditions of its own. */
export const STYLE = "style";

const RELATIVE = /^\.\.?(?:\/|$)/;
const FOLDER_ONLY = /(?:^|\/)\.{0,2}$/;

/** Gives the function that resolves the imports of the file at `path`. */
export function resolverFor(path: string, repository: RepositoryView): (found: Import) => Target {
  const importer = { path, repository, typed: languageOf(path) !== "javascript" };
  let placed: Placed | undefined;
  let mappings: readonly Mapping[] | undefined;
  // Most relative imports resolve without any config, so the surroundings are read on demand.
  const place = (): Placed =>
    (placed ??= {
      path,
      repository,
      typed: importer.typed,
      project: projectOf(path, repository),
      packageFolder: packageFolderOf(path, repository),
    });

  const resolve = (specifier: string, { kind, form }: Import): Target => {
    if (RELATIVE.test(specifier) || form === REFERENCE_PATH) {
      const file = relativeModule(specifier, importer);
      return file === undefined ? missingRelative(specifier, place()) : fileTarget(file);
    }
    const { project, packageFolder, typed } = place();
    const condition = kind === "require" ? "require" : form === STYLE ? "sass style" : "import";
    const bare = (request: string): Target =>
      repository.memo(
        `javascript:${condition}:${typed}:${request}\0${packageFolder}\0${project?.path}`,
        () => resolveBare(request, condition, place()),
      );
    mappings ??= mappingsFor(path, repository);
    const through = (mapping: Mapping): Target | undefined =>
      mappedTarget(mapping.map(specifier, path), importer, bare);
    // Where the compiler and a bundler both have the alias, the compiler's is that of this file.
    const isOwnAlias =
      mappings.length > 0 &&
      projectPaths(project, specifier).some((each) => moduleAt(each, importer));
    const mapped = isOwnAlias
      ? undefined
      : firstFound(
          mappings.filter(({ isFallback }) => !isFallback),
          through,
        );
    if (mapped !== undefined && mapped.kind !== "unresolved") return mapped;
    const target = bare(specifier);
    if (target.kind !== "unresolved") return target;
    const elsewhere = projectsIncluding(path, repository).flatMap((each) =>
      projectPaths(each, specifier),
    );
    const file = firstFound(elsewhere, (each) => moduleAt(each, importer));
    if (file !== undefined) return fileTarget(file);
    return (
      agreedTarget(
        path,
        mappings.filter(({ isFallback }) => isFallback),
        through,
      ) ??
      mapped ??
      target
    );
  };

  return (found) => {
    const target = resolve(found.specifier, found);
    if (target.kind !== "unresolved") return target;
    const plain = withoutLoaderSyntax(found.specifier);
    return plain === found.specifier || plain === "" ? target : resolve(plain, found);
  };
}

function projectPaths(project: Project | undefined, specifier: string): string[] {
  const fromBase =
    project?.baseUrl === undefined ? undefined : joinPath(project.baseUrl, specifier);
  return [...aliasTargets(project?.aliases ?? [], specifier), ...(fromBase ? [fromBase] : [])];
}

function mappedTarget(
  mapped: Mapped | undefined,
  importer: Importer,
  bare: (specifier: string) => Target,
): Target | undefined {
  const { paths = [], otherwise } = mapped ?? { otherwise: "unmapped" };
  const file = firstFound(paths, (path) => moduleAt(path, importer));
  if (file !== undefined) return fileTarget(file);
  if (otherwise === "unmapped") return undefined;
  if (otherwise === "outside" || paths[0]?.includes("node_modules/")) return OUTSIDE;
  return otherwise === undefined ? NO_SUCH_FILE : bare(otherwise.specifier);
}

/** What the nearest of the mappings say, which must be one thing. A page goes by its own. */
function agreedTarget(
  path: string,
  mappings: readonly Mapping[],
  through: (mapping: Mapping) => Target | undefined,
): Target | undefined {
  const answers = new Map(mappings.map((mapping) => [mapping.config, through(mapping)]));
  const configs = [...answers.keys()].filter((config) => answers.get(config) !== undefined);
  const [first, ...others] = nearestTo(path, configs).map((config) => answers.get(config));
  return (
    answers.get(path) ??
    (others.every((other) => isDeepStrictEqual(other, first)) ? first : AMBIGUOUS)
  );
}

/** Where the aliases around a file send a folder or a pattern. */
export function aliasedPaths(written: string, path: string, repository: RepositoryView): string[] {
  const root = packageFolderOf(path, repository);
  const projects = [projectOf(path, repository), ...projectsIncluding(path, repository)];
  const imports = written[0] === "#" ? packageAt(root, repository)?.get("imports") : undefined;
  return [
    ...mappedTargets(imports, written, []).flatMap((target) => joinPath(root, target) ?? []),
    ...projects.flatMap((project) => aliasTargets(project?.aliases ?? [], written)),
    ...mappingsFor(path, repository).flatMap((mapping) => mapping.map(written, path)?.paths ?? []),
    ...frameworksOf(path, repository)
      .flatMap(({ aliases = [] }) => aliasTargets(aliases, written))
      .map((relative) => pathIn(root, relative)),
  ];
}

function frameworksOf(path: string, repository: RepositoryView): typeof FRAMEWORKS {
  const owners = packagesAbove(path, repository);
  return FRAMEWORKS.filter(({ dependency }) =>
    owners.some((owner) => rangeOf(owner, dependency) !== undefined),
  );
}

/** Bundlers allow `loader!./file`, `./file?raw` and `./file#part`. */
function withoutLoaderSyntax(specifier: string): string {
  const request = specifier.slice(specifier.lastIndexOf("!") + 1);
  const suffix = request.slice(1).search(/[?#]/);
  return suffix === -1 ? request : request.slice(0, suffix + 1);
}

function relativeModule(specifier: string, importer: Importer): string | undefined {
  const path = joinPath(folderOf(importer.path), specifier);
  if (path === undefined) return undefined;
  return FOLDER_ONLY.test(specifier) ? folderModuleAt(path, importer) : moduleAt(path, importer);
}

function missingRelative(specifier: string, importer: Placed): Target {
  const path = joinPath(folderOf(importer.path), specifier);
  if (path === undefined) return NO_SUCH_FILE;
  const { rootDirs = [], moduleSuffixes = [] } = importer.project ?? {};
  const root = rootDirs.filter((dir) => isInside(dir, path)).sort((a, b) => b.length - a.length)[0];
  const candidates = [
    ...(root === undefined ? [] : rootDirs.map((dir) => pathIn(dir, pathFrom(root, path)))),
    ...moduleSuffixes.flatMap((suffix) => [path + suffix, `${path}/index${suffix}`]),
  ];
  const file = firstFound(candidates, (candidate) => moduleAt(candidate, importer));
  if (file !== undefined) return fileTarget(file);
  if (`/${path}`.includes("/node_modules/")) return OUTSIDE;
  return frameworkTarget(specifier, importer) ?? NO_SUCH_FILE;
}

function resolveBare(specifier: string, condition: string, importer: Placed): Target {
  const { project, typed } = importer;
  const aliased = aliasTargets(project?.aliases ?? [], specifier);
  const file = firstFound(projectPaths(project, specifier), (path) => moduleAt(path, importer));
  if (file !== undefined) return fileTarget(file);

  const conditions = [
    ...(project?.conditions ?? []),
    ...(typed ? ["types"] : []),
    ...condition.split(" "),
    "node",
  ];
  const target = specifier.startsWith("/")
    ? fromPackageRoot(specifier, importer)
    : specifier.startsWith("#")
      ? throughImportsMap(specifier, conditions, importer)
      : fromPackage(specifier, conditions, importer);
  if (target.kind !== "unresolved") return target;
  if (aliased.some((path) => `/${path}`.includes("/node_modules/"))) return OUTSIDE;
  const meantAsAlias = aliased.length > 0 && !project?.aliases.some(([pattern]) => pattern === "*");
  return frameworkTarget(specifier, importer) ?? (meantAsAlias ? NO_SUCH_FILE : target);
}

/** Development servers read `/src/a.ts` from the project's root or its `public` folder. */
function fromPackageRoot(specifier: string, importer: Placed): Target {
  const file = firstFound([specifier, `public${specifier}`], (relative) => {
    const path = joinPath(importer.packageFolder, relative);
    return path === undefined ? undefined : fileAt(path, importer);
  });
  return fileTarget(file);
}

function throughImportsMap(specifier: string, conditions: string[], importer: Placed): Target {
  const [owner] = packagesAbove(importer.path, importer.repository);
  const targets = mappedTargets(owner?.get("imports"), specifier, conditions);
  if (owner === undefined || targets[0] === undefined) return NO_SUCH_FILE;
  if (!RELATIVE.test(targets[0])) return fromPackage(targets[0], conditions, importer);
  return fileTarget(firstPresent(owner, targets, importer));
}

function fromPackage(specifier: string, conditions: string[], importer: Placed): Target {
  const { repository, packageFolder } = importer;
  const { name, subpath } = splitSpecifier(specifier);
  if (isBuiltin(name)) return OUTSIDE;
  const manifest = pathIn(packageFolder, "package.json");
  const installed = installedAs(name, manifest, repository);
  if (installed.kind === "folder") {
    return fileTarget(entryOf(installed.folder, subpath, conditions, importer));
  }
  if (installed.kind !== "undeclared") return installed.kind === "outside" ? OUTSIDE : AMBIGUOUS;
  const typesName = `@types/${name.replace(/^@(.*)\//, "$1__")}`;
  const types = installedAs(typesName, manifest, repository);
  if (types.kind !== "folder") return types.kind === "outside" ? OUTSIDE : UNKNOWN_PACKAGE;
  return fileTarget(entryOf(types.folder, subpath, conditions, importer));
}

function frameworkTarget(specifier: string, importer: Placed): Target | undefined {
  return firstFound(
    frameworksOf(importer.path, importer.repository),
    ({ aliases = [], supplies }) => {
      const aliased = aliasTargets(aliases, specifier);
      const file = firstFound(aliased, (relative) =>
        moduleAt(pathIn(importer.packageFolder, relative), importer),
      );
      if (file !== undefined) return fileTarget(file);
      if (supplies?.test(specifier)) return OUTSIDE;
      return aliased.length > 0 ? NO_SUCH_FILE : undefined;
    },
  );
}
