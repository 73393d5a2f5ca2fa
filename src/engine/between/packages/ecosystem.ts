import type { LanguageId } from "../../../model/languages.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import type { RepositoryView } from "../../languages/language.js";
import type { ManifestFormat } from "../../manifests/format.js";

/** A package that a repository publishes. Plain values, which keep no index alive. */
export interface Published {
  readonly name: string;
  readonly folder: string;
  /** A repository that wants one of these may import it. */
  readonly keys: readonly string[];
}

interface Site {
  readonly path: string;
  readonly repository: RepositoryView;
}

/** Writes a specifier as the package's own tests would. Undefined for one of another package. */
export type Translation = (specifier: string, isRequired: boolean) => string | undefined;

/**
 * How one kind of package is published and imported. The language's own resolver does the rest:
 * it is asked as if the importing file lay in the package's repository.
 */
export interface Ecosystem {
  readonly id: string;
  /** Of the languages that import such packages. */
  readonly family: LanguageId;
  published(index: RepositoryIndex, view: RepositoryView): Published[];
  /** The keys of the dependencies that the manifests declare. */
  required(index: RepositoryIndex, view: RepositoryView): string[];
  /** The keys of an import that no manifest declares. */
  keysOf(specifier: string): string[];
  /** For a file of a repository that wants the package. */
  translation(found: Published, provider: RepositoryView, importer: Site): Translation;
  /** Words of which a file that imports the package holds one. Undefined if there are none. */
  words(found: Published, provider: RepositoryView, consumer: RepositoryView): string[] | undefined;
  /** Where in the package the importing file is taken to lie. */
  readonly guestFolder?: string;
  /** Its resolver finds a name in any of a repository's packages, so one is asked for all. */
  readonly spansRepository?: boolean;
}

const NOT_PUBLISHED =
  /(?:^|\/)(?:node_modules|vendor|third_party|testdata|_*(?:test-)?fixtures?_*|_*tests?_*|examples?|samples?|playgrounds?|templates?)\//i;

/** The manifests of a format, but for those of tests, examples and copies. */
export function ownManifests<Config>(
  view: RepositoryView,
  format: ManifestFormat<Config>,
): [string, Config][] {
  return [...view.configs(format)].filter(([path]) => !NOT_PUBLISHED.test(path));
}

/** `a`, `a.b` and `a.b.c`, for `a.b.c`. */
export function prefixesOf(name: string, separator: string): string[] {
  return name.split(separator, 8).map((_, last, all) => all.slice(0, last + 1).join(separator));
}
