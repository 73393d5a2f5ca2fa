import { append } from "../../../model/lists.js";
import { PIPFILE, PYPROJECT } from "../../manifests/pyproject.js";
import { REQUIREMENTS } from "../../manifests/python-requirements.js";
import { SETUP_CFG, SETUP_PY } from "../../manifests/setuptools.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { pathIn } from "../targets.js";
import { modulesOfDistribution, normalName } from "./outside.js";

/** A folder with Python manifests. */
interface Project {
  name: string | undefined;
  readonly sourceRoots: Set<string>;
  /** Normal names of distributions, and the folders of those given by path. */
  readonly dependencies: Set<string>;
  readonly folder: string;
}

interface Projects {
  readonly byFolder: ReadonlyMap<string, Project>;
  readonly byName: ReadonlyMap<string, readonly Project[]>;
  /** The top-level modules of all declared dependencies, in lower case. */
  readonly declaredModules: ReadonlySet<string>;
}

/** Where Python would look for the absolute imports of a folder's files. */
export interface SearchPath {
  /** Names the first folder that adds to the search path, which decides all the rest. */
  readonly key: string;
  /** Nearest first, the folders that a script or a test runner adds included. */
  readonly roots: readonly string[];
  /** The roots that manifests or the package layout vouch for. Only these hide an outside module. */
  readonly firmRoots: readonly string[];
}

function projectsOf(repository: RepositoryView): Projects {
  return repository.memo("python:projects", () => {
    const byFolder = new Map<string, Project>();
    const declaredModules = new Set<string>();
    for (const format of [PYPROJECT, SETUP_CFG, SETUP_PY, PIPFILE, REQUIREMENTS]) {
      for (const [path, config] of repository.configs(format)) {
        const holder = folderOf(path);
        const folder = nameOf(holder) === "requirements" ? folderOf(holder) : holder;
        const project = byFolder.get(folder) ?? emptyProject(folder);
        byFolder.set(folder, project);
        project.name ??= config.name && normalName(config.name);
        for (const root of config.sourceRoots ?? [])
          project.sourceRoots.add(joinPath(folder, root) ?? folder);
        for (const name of config.dependencies ?? []) {
          const byPath = name.startsWith(".");
          project.dependencies.add(
            byPath ? `/${joinPath(folder, name) ?? folder}` : normalName(name),
          );
          for (const module of modulesOfDistribution(name)) declaredModules.add(module);
        }
      }
    }
    const byName = new Map<string, Project[]>();
    for (const project of byFolder.values()) {
      project.sourceRoots.add(pathIn(project.folder, "src")).add(project.folder);
      if (project.name) append(byName, project.name, project);
    }
    return { byFolder, byName, declaredModules };
  });
}

function emptyProject(folder: string): Project {
  return { folder, name: undefined, sourceRoots: new Set(), dependencies: new Set() };
}

export function isDeclaredModule(topLevel: string, repository: RepositoryView): boolean {
  return projectsOf(repository).declaredModules.has(topLevel.toLowerCase());
}

export function searchPathOf(path: string, repository: RepositoryView): SearchPath {
  return repository.memo(`python:search-path:${folderOf(path)}`, () => {
    const projects = projectsOf(repository);
    const roots = new Set<string>();
    const firmRoots = new Set<string>();
    const enclosing: Project[] = [];
    let belowIsPackage = false;
    let key = "";
    for (const folder of foldersAbove(path)) {
      const isPackage = repository.hasFile(pathIn(folder, "__init__.py"));
      const project = projects.byFolder.get(folder);
      // A requirements file inside a package does not make its modules top-level ones.
      const isProject = project !== undefined && (!isPackage || project.name !== undefined);
      const own = isProject ? [...project.sourceRoots] : folder === "" ? ["", "src"] : [];
      if (roots.size + enclosing.length === 0) key = `${belowIsPackage}:${folder}`;
      if (project) enclosing.push(project);
      if (!isPackage || nameOf(folder) === "src") roots.add(folder);
      if (belowIsPackage && nameOf(folder) === "src") firmRoots.add(folder);
      for (const root of own) firmRoots.add(root);
      for (const root of own) roots.add(root);
      belowIsPackage = isPackage;
    }
    for (const dependency of localDependencies(enclosing, projects)) {
      for (const root of dependency.sourceRoots) firmRoots.add(root);
      for (const root of dependency.sourceRoots) roots.add(root);
    }
    const present = [...roots].filter((root) => root === "" || repository.hasFolder(root));
    const firm = present.filter((root) => firmRoots.has(root));
    return { key, roots: present, firmRoots: firm };
  });
}

/** The projects of this repository that get installed with the given ones. */
function localDependencies(enclosing: readonly Project[], projects: Projects): Set<Project> {
  const reached = new Set(enclosing);
  for (const project of reached) {
    for (const dependency of project.dependencies) {
      const [first, second] = dependency.startsWith("/")
        ? [projects.byFolder.get(dependency.slice(1))]
        : (projects.byName.get(dependency) ?? []);
      if (first && !second) reached.add(first);
    }
  }
  for (const project of enclosing) reached.delete(project);
  return reached;
}

const NAMESPACE_DEPTH = 4;

/** The source roots of the projects named after the module: `acme-core` for `acme.core.db`. */
export function rootsOfNamesakes(parts: readonly string[], repository: RepositoryView): string[] {
  const { byName } = projectsOf(repository);
  return parts
    .slice(0, NAMESPACE_DEPTH)
    .flatMap((_, last) => byName.get(normalName(parts.slice(0, last + 1).join("_"))) ?? [])
    .flatMap((project) => [...project.sourceRoots]);
}
