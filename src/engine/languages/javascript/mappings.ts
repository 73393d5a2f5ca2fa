// Where a tool's config or an import map sends a specifier. The conventions read them, as mentions.
import type { Mention } from "../../../model/facts.js";
import { folderOf, foldersAbove, isInside, joinPath, nameOf } from "../../../model/paths.js";
import { boundedRegExp, matchesGlob } from "../../../model/patterns.js";
import { DENO } from "../../manifests/deno.js";
import type { RepositoryView } from "../language.js";
import { filesSharing, mentionsIn } from "../mentions.js";
import { firstFound, pathFrom } from "../targets.js";
import { mappedTargets } from "./package-maps.js";
import { packageFolderOf, splitSpecifier } from "./packages.js";

export const ALIAS = "alias";
export const IMPORT_MAP = { json: "import-map", page: "page-import-map" };
export const PIN = "rails-pin";
export const PINNED_FOLDERS = ["app/javascript", "vendor/javascript", "app/assets/javascripts", ""];

export interface Mapped {
  /** The first that is a module is meant. */
  readonly paths: readonly string[];
  /** What holds when none is: another specifier, something outside, or as if nothing were mapped. */
  readonly otherwise?: { readonly specifier: string } | "outside" | "unmapped";
}

/** All that one file maps. */
export interface Mapping {
  readonly config: string;
  /** The folder whose files it serves. */
  readonly scope: string;
  /** It holds only for some runs, so it is tried when nothing else resolves. */
  readonly isFallback: boolean;
  map(specifier: string, importer: string): Mapped | undefined;
}

const BUNDLER_CONFIG =
  /^\.?(?:vite|webpack|rspack|rsbuild|rollup|rolldown|babel|svelte|nuxt|astro|next|vue|craco|quasar|electron|metro|wxt|farm|config-overrides)(?:rc)?(?:[.-]|$)/;
const OTHER_CONFIG = /^(?:jest|vitest|karma|cypress)[.-]|^package\.json$/;
const CONFIG_FOLDER =
  /(?:^|\/)(?:config|configs|build|webpack|scripts|\.storybook|\.vitepress)(?:\/webpack)?$/;
const URL_SCHEME = /^(?:[a-z][\w+.-]*:|\/\/)/i;

function below(folders: readonly string[], path: string): string[] {
  return folders.flatMap((folder) => joinPath(folder, path) ?? []);
}

function aliasesOf(config: string, repository: RepositoryView): Mapping[] {
  const [name, folder] = [nameOf(config), folderOf(config)];
  const isBundler = BUNDLER_CONFIG.test(name);
  if (
    !isBundler &&
    !OTHER_CONFIG.test(name) &&
    !/(?:\.storybook|\.vitepress|webpack)$/.test(folder)
  )
    return [];
  const scope =
    packageFolderOf(config, repository) === folder ? folder : folder.replace(CONFIG_FOLDER, "");
  const aliases = mentionsIn(config, ALIAS, repository).map(
    ({ name, details: [target, setting] = [] }) => ({
      pattern: boundedRegExp(name),
      target: target!,
      setting,
    }),
  );
  const map = (specifier: string): Mapped | undefined => {
    const results = aliases.flatMap(({ pattern, target, setting }) => {
      const match = pattern?.exec(specifier);
      if (!match) return [];
      const filled = target.replace(/\$(\d)/g, (_, group: string) => match[Number(group)] ?? "");
      const rest =
        setting === "moduleNameMapper" ? "" : specifier.slice(match.index + match[0].length);
      return [{ request: filled + rest, isRoot: match[0] === "" }];
    });
    const named = results.find(({ isRoot }) => !isRoot)?.request;
    if (results.length === 0) return undefined;
    const paths = results.flatMap(({ request }) => below([folder, scope], request));
    if (named === undefined) return { paths, otherwise: "unmapped" };
    return { paths, ...(named[0] !== "." && { otherwise: { specifier: named } }) };
  };
  return [{ config, scope, isFallback: !isBundler, map }];
}

/** As the HTML standard has it: the longest scope first, and in it the longest key. */
function importMap(
  config: string,
  entries: readonly Mention[],
  locate: (address: string) => Mapped,
): Mapping["map"] {
  const scopeOf = ({ details }: Mention): string => details![1] ?? "";
  const ordered = entries.toSorted(
    (a, b) => scopeOf(b).length - scopeOf(a).length || b.name.length - a.name.length,
  );
  return (specifier, importer) =>
    firstFound(ordered, (entry) => {
      const { name, details: [target = ""] = [] } = entry;
      const isRemote = URL_SCHEME.test(target);
      const isPrefix = name === "" || name.endsWith("/");
      // Deno lets a package's entry stand for its subpaths too.
      const fits =
        specifier === name ||
        ((isPrefix || isRemote) && specifier.startsWith(isPrefix ? name : `${name}/`));
      const scope = fits && scopeOf(entry) ? joinPath(folderOf(config), scopeOf(entry)) : "";
      if (
        !fits ||
        scope === undefined ||
        URL_SCHEME.test(scopeOf(entry)) ||
        !isInside(scope, `${importer}/`)
      )
        return undefined;
      return isRemote
        ? { paths: [], otherwise: "outside" }
        : locate(target + specifier.slice(name.length));
    });
}

function denoMappings(repository: RepositoryView): Mapping[] {
  const configs = [...repository.configs(DENO)];
  return configs.map(([config, { importMap: named, members = [] }]) => {
    const scope = folderOf(config);
    const file = (named && joinPath(scope, named)) ?? config;
    const mapped = importMap(file, mentionsIn(file, IMPORT_MAP.json, repository), (address) => ({
      paths: below([folderOf(file)], address),
    }));
    const packages = configs.filter(
      ([path]) =>
        path === config ||
        (isInside(scope, path) &&
          members.some((each) => matchesGlob(each, pathFrom(scope, folderOf(path))))),
    );
    const map: Mapping["map"] = (specifier, importer) => {
      const { name, subpath } = splitSpecifier(specifier.replace(/^jsr:(@[^@]+)(?:@[^/]*)?/, "$1"));
      const [path, member] = packages.find(([, each]) => each.name === name) ?? [];
      const found = mapped(specifier, importer);
      // A member of the workspace wins over its published copy.
      if (path === undefined || (found && found.otherwise !== "outside")) return found;
      return {
        paths: mappedTargets(member!.exports, subpath, []).flatMap((each) =>
          below([folderOf(path)], each),
        ),
      };
    };
    return { config, scope, isFallback: false, map };
  });
}

function pageMapping(config: string, repository: RepositoryView): Mapping {
  const map = importMap(config, mentionsIn(config, IMPORT_MAP.page, repository), (address) => ({
    paths: address.startsWith("/")
      ? [address, `public${address}`].flatMap((path) => below(foldersAbove(config), path))
      : below([folderOf(config)], address),
    ...(address.includes("node_modules/") && { otherwise: "outside" }),
  }));
  return { config, scope: packageFolderOf(config, repository), isFallback: true, map };
}

function railsMapping(config: string, repository: RepositoryView): Mapping {
  const scope = folderOf(folderOf(config));
  const map = importMap(config, mentionsIn(config, PIN, repository), (address) =>
    address.startsWith("/")
      ? { paths: below([scope], address) }
      : {
          paths: PINNED_FOLDERS.flatMap((folder) => below([scope], `${folder}/${address}`)),
          otherwise: "outside",
        },
  );
  return { config, scope, isFallback: true, map };
}

/** The mappings that serve a file, the nearest first. */
export function mappingsFor(path: string, repository: RepositoryView): readonly Mapping[] {
  const all = repository.memo("javascript:mappings", () =>
    [
      ...denoMappings(repository),
      ...filesSharing(ALIAS, repository).flatMap((config) => aliasesOf(config, repository)),
      ...filesSharing(IMPORT_MAP.page, repository).map((page) => pageMapping(page, repository)),
      ...filesSharing(PIN, repository).map((config) => railsMapping(config, repository)),
    ].sort((left, right) => right.scope.length - left.scope.length),
  );
  return all.filter(({ scope }) => isInside(scope, path));
}
