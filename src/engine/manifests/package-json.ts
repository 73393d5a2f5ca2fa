import type { Dependency } from "../../model/manifest-digest.js";
import { nameOf } from "../../model/paths.js";
import type { ManifestFormat } from "./format.js";
import { parseJsonObject } from "./json.js";
import { compact, namedValues, type Table, tableOf, textOf, textsOf } from "./values.js";

/** A package's name, and the range or protocol that says where it comes from. */
export type Requirement = readonly [name: string, range: string];

export interface PackageConfig {
  readonly name?: string;
  readonly version?: string;
  readonly isPrivate?: true;
  /** Where a bundler or the compiler enters the package when it has no `exports`. */
  readonly entries?: readonly string[];
  readonly exports?: unknown;
  readonly imports?: unknown;
  readonly dependencies?: readonly Requirement[];
  readonly workspaces?: readonly string[];
  readonly overrides?: readonly Requirement[];
  /** The folders that its scripts give to the compilers of Sass and Less. */
  readonly loadPaths?: readonly string[];
}

const DEPENDENCY_FIELDS = [
  ["dependencies", "runtime"],
  ["devDependencies", "development"],
  ["optionalDependencies", "optional"],
  ["peerDependencies", "peer"],
] as const;

const ENTRY_FIELDS = ["source", "types", "typings", "svelte", "main", "module", "browser"];
const LOCAL_RANGE = /^(?:workspace:|link:|portal:|file:(?!.*\.t(?:ar\.)?gz$)|\.\.?\/)/;
const LOAD_PATH = /(?:--(?:load|include)-path[= ]| -I ?)["']?([^\s"']+)/g;
const MAX_ENTRIES_SHOWN = 6;

export const PACKAGE_JSON: ManifestFormat<PackageConfig> = {
  id: "package.json",
  matches: (path) => nameOf(path) === "package.json",
  async parse(text) {
    const manifest = await parseJsonObject(text);
    const name = textOf(manifest.get("name"));
    const version = textOf(manifest.get("version"));
    const dependencies = dependenciesOf(manifest);
    const workspaces = [
      ...textsOf(manifest.get("workspaces")),
      ...textsOf(tableOf(manifest, "workspaces").get("packages")),
    ];
    return {
      digest: compact({
        name,
        version,
        description: textOf(manifest.get("description")),
        entries: entriesShown(manifest),
        scripts: namedValues(tableOf(manifest, "scripts")),
        dependencies,
        members: workspaces,
        settings: namedValues([
          ["type", manifest.get("type")],
          ["packageManager", manifest.get("packageManager")],
          ["node", tableOf(manifest, "engines").get("node")],
        ]),
      }),
      config: compact({
        name,
        version,
        isPrivate: manifest.get("private") === true || undefined,
        entries: ENTRY_FIELDS.flatMap((field) => textOf(manifest.get(field)) ?? []),
        exports: manifest.get("exports") ?? undefined,
        imports: manifest.get("imports") ?? undefined,
        dependencies: dependencies.map(({ name, version }): Requirement => [name, version ?? "*"]),
        workspaces,
        loadPaths: loadPathsOf(manifest),
        overrides: [["overrides"], ["resolutions"], ["pnpm", "overrides"]].flatMap((keys) =>
          localOverrides(tableOf(manifest, ...keys)),
        ),
      }),
    };
  },
};

function dependenciesOf(manifest: Table): Dependency[] {
  return DEPENDENCY_FIELDS.flatMap(([field, scope]) =>
    [...tableOf(manifest, field)].map(([name, range]) => {
      const version = textOf(range);
      return compact({ name, version, scope, local: LOCAL_RANGE.test(version ?? "") || undefined });
    }),
  );
}

/** The overrides that point a dependency at a package of the repository. */
export function localOverrides(overrides: Table): Requirement[] {
  return namedValues(overrides)
    .filter(({ value }) => LOCAL_RANGE.test(value))
    .map(({ name, value }) => [name, value]);
}

function entriesShown(manifest: Table): string[] {
  const exported = manifest.get("exports");
  const main = firstTarget(tableOf(exported).get(".") ?? exported);
  const entries = [
    ...textsOf(manifest.get("source")),
    ...textsOf(main ?? manifest.get("main") ?? manifest.get("module")),
    ...textsOf(manifest.get("bin")),
    ...textsOf([...tableOf(manifest, "bin").values()]),
  ];
  const paths = entries.map((entry) => entry.replace(/^\.\//, ""));
  return [...new Set(paths)].slice(0, MAX_ENTRIES_SHOWN);
}

function firstTarget(exported: unknown): string | undefined {
  if (typeof exported === "string") return exported;
  const conditions = tableOf(exported);
  const chosen = conditions.get("import") ?? conditions.get("default") ?? conditions.get("require");
  return chosen === undefined ? undefined : firstTarget(chosen);
}

function loadPathsOf(manifest: Table): string[] {
  const commands = textsOf([...tableOf(manifest, "scripts").values()]);
  return commands
    .filter((command) => /\b(?:sass|lessc)\b/.test(command))
    .flatMap((command) =>
      [...command.matchAll(LOAD_PATH)].flatMap(([, paths]) => paths!.split(":")),
    );
}
