import { nameOf } from "../../model/paths.js";
import type { ManifestFormat } from "./format.js";
import { parseJsonObject } from "./json.js";
import { compact, namedValues, tableOf, textOf, textsOf } from "./values.js";

/** Its `imports` and `scopes` are read as those of any import map. */
interface DenoConfig {
  readonly name?: string;
  readonly exports?: unknown;
  readonly importMap?: string;
  readonly members?: readonly string[];
}

const REGISTRY_PACKAGE = /^(?:npm|jsr):\/?((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?/;

export const DENO: ManifestFormat<DenoConfig> = {
  id: "deno",
  matches: (path) => /^deno\.jsonc?$/.test(nameOf(path)),
  async parse(text) {
    const manifest = await parseJsonObject(text);
    const name = textOf(manifest.get("name"));
    const members = textsOf(
      tableOf(manifest, "workspace").get("members") ?? manifest.get("workspace"),
    );
    const scripts = namedValues(tableOf(manifest, "tasks"));
    const importMap = textOf(manifest.get("importMap"));
    const dependencies = namedValues(tableOf(manifest, "imports")).flatMap(({ value }) => {
      const [, name, version] = REGISTRY_PACKAGE.exec(value) ?? [];
      return name === undefined ? [] : compact({ name, version, scope: "runtime" as const });
    });
    const version = textOf(manifest.get("version"));
    return {
      digest: compact({ name, version, scripts, dependencies, members }),
      config: compact({ name, members, importMap, exports: manifest.get("exports") ?? undefined }),
    };
  },
};
