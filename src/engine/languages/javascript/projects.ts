import {
  folderOf,
  foldersAbove,
  joinPath,
  nameOf,
  depthOf,
  isInside,
} from "../../../model/paths.js";
import { matchesGlob } from "../../../model/patterns.js";
import {
  type PathAlias,
  TSCONFIG,
  TSCONFIG_BASE,
  type TsConfig,
} from "../../manifests/tsconfig.js";
import type { RepositoryView } from "../language.js";
import { firstFound, pathIn } from "../targets.js";
import { mappedTargets } from "./package-maps.js";
import { installedAs, packageAt, splitSpecifier } from "./packages.js";

/** A tsconfig merged with all that it extends. Its paths start at the repository's root. */
export interface Project {
  readonly path: string;
  readonly references: readonly string[];
  readonly baseUrl: string | undefined;
  readonly aliases: readonly PathAlias[];
  readonly rootDir: string | undefined;
  readonly rootDirs: readonly string[];
  readonly outputs: readonly string[];
  readonly include: readonly string[];
  /** What each of `include` has before its first wildcard. Most projects are ruled out by these. */
  readonly prefixes: readonly string[];
  readonly exclude: readonly string[];
  readonly conditions: readonly string[];
  readonly moduleSuffixes: readonly string[];
}

interface Configs {
  readonly byPath: ReadonlyMap<string, TsConfig>;
  /** The files named like a tsconfig, with `tsconfig.json` and `jsconfig.json` first. */
  readonly byFolder: ReadonlyMap<string, readonly string[]>;
}

const DEFAULT_NAMES = ["tsconfig.json", "jsconfig.json"];
const CONFIG_DIR = "${configDir}";

function configsOf(repository: RepositoryView): Configs {
  return repository.memo("javascript:tsconfigs", () => {
    const named = repository.configs(TSCONFIG);
    const byFolder = new Map<string, string[]>();
    for (const path of named.keys()) {
      const inFolder = byFolder.get(folderOf(path)) ?? [];
      if (DEFAULT_NAMES.includes(nameOf(path))) inFolder.unshift(path);
      else inFolder.push(path);
      byFolder.set(folderOf(path), inFolder);
    }
    return { byPath: new Map([...named, ...repository.configs(TSCONFIG_BASE)]), byFolder };
  });
}

/** The project that compiles a file: the nearest, or one beside or referenced by it that includes it. */
export function projectOf(path: string, repository: RepositoryView): Project | undefined {
  const projects = repository.memo(`javascript:projects-above:${folderOf(path)}`, () => {
    const { byFolder } = configsOf(repository);
    const root = foldersAbove(path).find((above) => byFolder.has(above) && isRoot(above, byFolder));
    return root === undefined ? [] : projectsIn(root, repository);
  });
  if (projects.length <= 1) return projects[0];
  return projects.find((project) => includes(project, path)) ?? projects[0];
}

/** All the projects with aliases that include a file, wherever they lie, the deepest first. */
export function projectsIncluding(path: string, repository: RepositoryView): Project[] {
  const aliasing = repository.memo("javascript:aliasing-projects", () =>
    [...repository.configs(TSCONFIG).keys()]
      .map((config) => projectAt(config, repository))
      .filter(({ aliases, baseUrl }) => aliases.length > 0 || baseUrl !== undefined)
      .sort((left, right) => depthOf(right.path) - depthOf(left.path)),
  );
  // One further up than the file's own project takes in nested projects by default, not by intent.
  const own = folderOf(projectOf(path, repository)?.path ?? "");
  const isMeant = (project: Project): boolean =>
    !isInside(folderOf(project.path), own) ||
    folderOf(project.path) === own ||
    project.include.some((each) => isInside(own, `${each}/`));
  return aliasing.filter((project) => includes(project, path) && isMeant(project));
}

/** A folder with only a `tsconfig.build.json` leaves its files to the config above it. */
function isRoot(folder: string, byFolder: Configs["byFolder"]): boolean {
  return folder === "" || DEFAULT_NAMES.includes(nameOf(byFolder.get(folder)![0]!));
}

/** The folder's own project, then those that it references, then the others beside it. */
export function projectsIn(folder: string, repository: RepositoryView): Project[] {
  return repository.memo(`javascript:projects:${folder}`, () => {
    const [own, ...beside] = configsOf(repository).byFolder.get(folder) ?? [];
    if (own === undefined) return [];
    const paths = new Set([own, ...projectAt(own, repository).references, ...beside]);
    return [...paths].map((path) => projectAt(path, repository));
  });
}

function includes({ include, prefixes, exclude }: Project, path: string): boolean {
  if (!prefixes.some((prefix) => path.startsWith(prefix))) return false;
  const covers = (pattern: string): boolean => matchesGlob(`${pattern}/**`, path);
  return include.some(covers) && !exclude.some(covers);
}

function projectAt(path: string, repository: RepositoryView): Project {
  return repository.memo(`javascript:project:${path}`, () => {
    const { byPath } = configsOf(repository);
    const chain = extendsChain(path, repository);
    const setterOf = (field: keyof TsConfig): string | undefined =>
      chain.find((link) => byPath.get(link)![field] !== undefined);
    const valueOf = <Field extends keyof TsConfig>(field: Field): TsConfig[Field] | undefined =>
      byPath.get(setterOf(field) ?? path)![field];
    const locate = (from: string, written: string): string | string[] =>
      (written.startsWith(CONFIG_DIR)
        ? joinPath(folderOf(path), written.slice(CONFIG_DIR.length))
        : joinPath(from, written)) ?? [];
    const pathsOf = (field: Exclude<keyof TsConfig, "paths">): string[] =>
      [valueOf(field) ?? []]
        .flat()
        .flatMap((written) => locate(folderOf(setterOf(field)!), written));

    const [baseUrl] = pathsOf("baseUrl");
    const aliasRoot = baseUrl ?? folderOf(setterOf("paths") ?? path);
    const listsFiles = setterOf("include") !== undefined || setterOf("files") !== undefined;
    const include = listsFiles ? [...pathsOf("include"), ...pathsOf("files")] : [folderOf(path)];
    return {
      path,
      references: (byPath.get(path)!.references ?? []).flatMap(
        (written) => configAt(joinPath(folderOf(path), written), byPath) ?? [],
      ),
      baseUrl,
      aliases: (valueOf("paths") ?? []).map(([pattern, targets]) => [
        pattern,
        targets.flatMap((target) => locate(aliasRoot, target)),
      ]),
      rootDir: pathsOf("rootDir")[0],
      rootDirs: pathsOf("rootDirs"),
      outputs: [...pathsOf("declarationDir"), ...pathsOf("outDir")],
      include,
      prefixes: include.map((pattern) => pattern.replace(/\/?[*?{\\].*/s, "")),
      exclude: pathsOf("exclude"),
      conditions: valueOf("customConditions") ?? [],
      moduleSuffixes: valueOf("moduleSuffixes") ?? [],
    };
  });
}

/** The config and its bases, strongest first. A base that is absent or seen before is passed over. */
function extendsChain(path: string, repository: RepositoryView): string[] {
  const { byPath } = configsOf(repository);
  const chain = new Set<string>();
  const pending = [path];
  for (let config = pending.pop(); config !== undefined; config = pending.pop()) {
    if (chain.has(config)) continue;
    chain.add(config);
    for (const written of byPath.get(config)!.extends ?? []) {
      const base = baseConfig(config, written, repository);
      if (base !== undefined) pending.push(base);
    }
  }
  return [...chain];
}

function baseConfig(from: string, written: string, repository: RepositoryView): string | undefined {
  const { byPath } = configsOf(repository);
  const throughModules = written.lastIndexOf("node_modules/");
  if (written.startsWith(".") && throughModules === -1) {
    return configAt(joinPath(folderOf(from), written), byPath);
  }
  const specifier = written.slice(
    throughModules === -1 ? 0 : throughModules + "node_modules/".length,
  );
  const { name, subpath } = splitSpecifier(specifier);
  const installed = installedAs(name, from, repository);
  if (installed.kind !== "folder") return undefined;
  const exported = packageAt(installed.folder, repository)?.get("exports");
  const targets = [...mappedTargets(exported, subpath, []), subpath];
  return firstFound(targets, (target) => configAt(joinPath(installed.folder, target), byPath));
}

function configAt(path: string | undefined, byPath: Configs["byPath"]): string | undefined {
  if (path === undefined) return undefined;
  return [path, `${path}.json`, pathIn(path, "tsconfig.json")].find((file) => byPath.has(file));
}

/** Where `paths` sends a specifier: by its exact pattern, or else the one with the longest prefix. */
export function aliasTargets(aliases: readonly PathAlias[], specifier: string): readonly string[] {
  let best: { prefix: number; middle: string; targets: readonly string[] } | undefined;
  for (const [pattern, targets] of aliases) {
    if (pattern === specifier) return targets;
    const prefix = pattern.indexOf("*");
    if (prefix <= (best?.prefix ?? -1) || specifier.length < pattern.length - 1) continue;
    const suffix = pattern.slice(prefix + 1);
    if (!specifier.startsWith(pattern.slice(0, prefix)) || !specifier.endsWith(suffix)) continue;
    best = { prefix, targets, middle: specifier.slice(prefix, specifier.length - suffix.length) };
  }
  const middle = best?.middle ?? "";
  return (best?.targets ?? []).flatMap(
    (target) =>
      joinPath(
        "",
        target.replace("*", () => middle),
      ) ?? [],
  );
}
