import type { Dependency } from "../../model/manifest-digest.js";
import type { ManifestFormat } from "./format.js";
import { compact, namedValues } from "./values.js";

interface RockConfig {
  /** Each module's name, and its file. */
  readonly modules: readonly (readonly [string, string])[];
  readonly dependencies: readonly string[];
}

// A rockspec is a program. Its literal assignments are read, and nothing is run.
const STRING_OR_COMMENT = /"[^"\n]*"?|'[^'\n]*'?|--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*/g;
const STRING = String.raw`(?:"([^"\n]*)"|'([^'\n]*)')`;
const DEPENDENCIES = /\b(test_|build_)?dependencies\s*=\s*\{([^}]{0,20000})/g;
const MODULE = /(?:\[\s*["']([\w.-]+)["']\s*\]|\b(\w+))\s*=\s*["']([^"'\n]+\.(?:lua|c))["']/g;

export const ROCKSPEC: ManifestFormat<RockConfig> = {
  id: "rockspec",
  matches: (path) => path.endsWith(".rockspec"),
  parse(text) {
    const code = text.replace(STRING_OR_COMMENT, (token) => (token.startsWith("--") ? "" : token));
    const field = (name: string): string | undefined =>
      new RegExp(String.raw`(?<![\w.])${name}\s*=\s*${STRING}(?!\s*\.\.)`)
        .exec(code)
        ?.slice(1)
        .find(Boolean);
    const required = [...code.matchAll(DEPENDENCIES)].flatMap(([, purpose, list]) =>
      [...list!.matchAll(/["']([\w./-]+)([^"'\n]*)["']/g)].map(([, name, version]): Dependency =>
        compact({
          name: name!,
          version: version!.trim() || undefined,
          scope: purpose ? "development" : "runtime",
        }),
      ),
    );
    const dependencies = required.filter(({ name }) => name !== "lua");
    return {
      digest: compact({
        name: field("package"),
        version: field("version"),
        description: field("summary"),
        dependencies,
        settings: namedValues([["lua", required.find(({ name }) => name === "lua")?.version]]),
      }),
      config: {
        modules: [...code.matchAll(MODULE)].map(([, quoted, bare, file]) => [
          (quoted ?? bare)!,
          file!,
        ]),
        dependencies: dependencies.map(({ name }) => name),
      },
    };
  },
};
