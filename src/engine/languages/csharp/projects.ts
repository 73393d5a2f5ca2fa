import { MSBUILD, type MsBuildConfig } from "../../manifests/msbuild.js";
import type { Import } from "../../../model/facts.js";
import { append } from "../../../model/lists.js";
import { folderOf, foldersAbove, isInside, joinPath, nameOf } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";

const PLATFORM_ROOTS = ["system", "microsoft", "windows"];

interface Layout {
  /** The manifests in each folder, project files and shared properties alike. */
  readonly manifests: ReadonlyMap<string, MsBuildConfig[]>;
  /** The folder of each project file, by the file's name. */
  readonly projectFolders: ReadonlyMap<string, string[]>;
  readonly folders: ReadonlySet<string>;
  /** The words in the names of all packages. */
  readonly packageWords: ReadonlySet<string>;
}

function layoutOf(repository: RepositoryView): Layout {
  return repository.memo("csharp:layout", () => {
    const manifests = new Map<string, MsBuildConfig[]>();
    const projectFolders = new Map<string, string[]>();
    const packageWords = new Set(PLATFORM_ROOTS);
    for (const [path, config] of repository.configs(MSBUILD)) {
      append(manifests, folderOf(path), config);
      if (/proj$/i.test(path)) append(projectFolders, nameOf(path).toLowerCase(), folderOf(path));
      for (const word of config.packages.join(".").toLowerCase().split(/[.-]/))
        packageWords.add(word);
      for (const name of config.packages) packageWords.add(name.toLowerCase().replaceAll(".", ""));
    }
    return {
      manifests,
      projectFolders,
      folders: new Set([...projectFolders.values()].flat()),
      packageWords,
    };
  });
}

/** The folder of the nearest project file. */
export function projectOf(path: string, repository: RepositoryView): string | undefined {
  const { folders } = layoutOf(repository);
  return foldersAbove(path).find((folder) => folders.has(folder));
}

/** A project's own manifests, and those that it inherits, each with its folder. */
function manifestsOf(project: string, { manifests, folders }: Layout): [string, MsBuildConfig][] {
  return foldersAbove(`${project}/.`)
    .filter((folder) => folder === project || !folders.has(folder))
    .flatMap((folder) =>
      (manifests.get(folder) ?? []).map((config): [string, MsBuildConfig] => [folder, config]),
    );
}

/** Whether code in `path` can use what `other` declares. Where no project says, it can. */
export function canSee(path: string, other: string, repository: RepositoryView): boolean {
  const project = projectOf(path, repository);
  const target = projectOf(other, repository);
  if (project === undefined || target === undefined || project === target) return true;
  const { projects, borrowed, open } = repository.memo(`csharp:reach:${project}`, () =>
    reachOf(project, layoutOf(repository)),
  );
  return (
    open ||
    projects.has(target) ||
    borrowed.some((place) => place === other || isInside(place, other))
  );
}

function reachOf(
  project: string,
  layout: Layout,
): { projects: Set<string>; borrowed: string[]; open: boolean } {
  const projects = new Set([project]);
  const borrowed: string[] = [];
  let open = false;
  for (const reached of projects) {
    for (const [folder, config] of manifestsOf(reached, layout)) {
      for (const path of config.projects) {
        const exact = path.includes("$(") ? undefined : joinPath(folder, `${path}/..`);
        const named = layout.projectFolders.get(nameOf(path).toLowerCase()) ?? [];
        open ||= /[$*]/.test(nameOf(path));
        for (const next of named.includes(exact!) ? [exact!] : named) projects.add(next);
      }
      for (const pattern of config.borrowed) {
        open ||= pattern.includes("$(");
        const place = joinPath(folder, pattern.replace(/[^/]*(?:\*.*|\.projitems)$/, ""));
        if (place !== undefined) borrowed.push(place);
      }
    }
  }
  return { projects, borrowed, open };
}

/** The `global using` directives of the file's project, and the `<Using>` items of its manifests. */
export function globalUsingsOf(path: string, repository: RepositoryView): readonly Import[] {
  const project = projectOf(path, repository);
  return repository.memo(`csharp:usings:${project === undefined ? "" : `/${project}`}`, () => {
    const inCode = repository
      .declaring("global using")
      .filter((declaration) => projectOf(declaration.path, repository) === project)
      .flatMap((declaration) => repository.linkage(declaration.path).imports)
      .filter(({ form }) => form === "global");
    const manifests = project === undefined ? [] : manifestsOf(project, layoutOf(repository));
    const inManifests = manifests.flatMap(([, { usings }]) => usings);
    return [...inCode, ...inManifests.map((specifier): Import => ({ specifier, kind: "import" }))];
  });
}

/** Only its assembly says which namespaces a package holds. By convention they share a word. */
export function isOutsideNamespace(namespace: string, repository: RepositoryView): boolean {
  const root = namespace.split(".")[0]!.toLowerCase();
  const { packageWords } = layoutOf(repository);
  // TagLibSharp holds TagLib.
  return repository.memo(
    `csharp:outside:${root}`,
    () =>
      packageWords.has(root) ||
      (root.length > 4 && [...packageWords].some((word) => word.startsWith(root))),
  );
}
