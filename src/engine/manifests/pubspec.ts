import type { Dependency } from "../../model/manifest-digest.js";
import { nameOf } from "../../model/paths.js";
import type { ManifestFormat } from "./format.js";
import { compact, namedValues, tableOf, textOf, textsOf } from "./values.js";
import { parseYamlTable } from "./yaml.js";

interface PubConfig {
  readonly name: string | undefined;
  readonly dependencies: readonly string[];
}

export const PUBSPEC: ManifestFormat<PubConfig> = {
  id: "pubspec",
  matches: (path) => nameOf(path) === "pubspec.yaml",
  async parse(text) {
    const pubspec = await parseYamlTable(text);
    const listed = (section: string, scope: Dependency["scope"]): Dependency[] =>
      [...tableOf(pubspec, section)].map(([name, source]) =>
        compact({
          name,
          version: textOf(source) ?? textOf(tableOf(source).get("version")),
          scope,
          local: tableOf(source).has("path") || undefined,
        }),
      );
    const name = textOf(pubspec.get("name"));
    const dependencies = [
      ...listed("dependencies", "runtime"),
      ...listed("dev_dependencies", "development"),
    ];
    return {
      digest: compact({
        name,
        version: textOf(pubspec.get("version")),
        description: textOf(pubspec.get("description")),
        entries: [...tableOf(pubspec, "executables")].map(
          ([command, script]) => `bin/${textOf(script) ?? command}.dart`,
        ),
        dependencies,
        members: textsOf(pubspec.get("workspace")),
        settings: namedValues(tableOf(pubspec, "environment")),
      }),
      config: { name, dependencies: dependencies.map((dependency) => dependency.name) },
    };
  },
};
