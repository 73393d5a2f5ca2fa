import { append } from "../../../model/lists.js";
import { COMPOSER } from "../../manifests/composer.js";
import { folderOf, joinPath } from "../../../model/paths.js";
import type { RepositoryView } from "../language.js";
import { pathIn } from "../targets.js";

interface Autoloader {
  /** The folders that hold a namespace, which is written with its closing backslash. */
  readonly foldersByPrefix: ReadonlyMap<string, readonly string[]>;
  readonly hasDependencies: boolean;
}

function autoloaderOf(repository: RepositoryView): Autoloader {
  return repository.memo("php:autoloader", () => {
    const foldersByPrefix = new Map<string, string[]>();
    const configs = repository.configs(COMPOSER);
    for (const [path, { autoload = [] }] of configs) {
      for (const { prefix, folder, standard } of autoload) {
        const namespace = prefix.split("\\").filter(Boolean);
        const below = standard === "psr-0" ? [folder, ...namespace].join("/") : folder;
        const holder = joinPath(folderOf(path), below);
        const key = namespace.map((segment) => `${segment}\\`).join("");
        if (holder !== undefined) append(foldersByPrefix, key, holder);
      }
    }
    const hasDependencies = [...configs.values()].some((config) => config.hasDependencies);
    return { foldersByPrefix, hasDependencies };
  });
}

const MAX_SEGMENTS = 32;

/** Where composer's rules put a class or namespace, without ".php", longest prefix first. */
export function autoloadPaths(name: string, repository: RepositoryView): string[] {
  const { foldersByPrefix } = autoloaderOf(repository);
  const segments = name.split("\\", MAX_SEGMENTS);
  const paths = new Set<string>();
  for (let length = segments.length; length >= 0; length--) {
    const prefix = segments
      .slice(0, length)
      .map((segment) => `${segment}\\`)
      .join("");
    const rest = segments.slice(length).join("/");
    for (const folder of foldersByPrefix.get(prefix) ?? []) {
      paths.add(rest === "" ? folder : pathIn(folder, rest));
    }
  }
  return [...paths];
}

/** Whether a rule names the namespace of this class; the rule for all namespaces does not count. */
export function isOwnNamespace(name: string, repository: RepositoryView): boolean {
  const { foldersByPrefix } = autoloaderOf(repository);
  let prefix = "";
  return name
    .split("\\", MAX_SEGMENTS)
    .some((segment) => foldersByPrefix.has((prefix += `${segment}\\`)));
}

/** A package's name does not tell its namespaces, so any dependency may supply any of them. */
export function hasDependencies(repository: RepositoryView): boolean {
  return autoloaderOf(repository).hasDependencies;
}
