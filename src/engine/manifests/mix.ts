import type { Dependency } from "../../model/manifest-digest.js";
import { nameOf } from "../../model/paths.js";
import type { ManifestFormat } from "./format.js";
import { compact, namedValues } from "./values.js";

// A project is a program. Its literal settings are read, and nothing is run.
const STRING_OR_COMMENT = /"""[^]*?(?:"""|$)|"[^"\n]*"?|#.*/g;
const DEPENDENCY =
  /\{\s*:(\w+)\s*,\s*((?:"[\s~><=]*\d|@\w|(?:git|github|path|in_umbrella):)[^{}]{0,400})\}/g;

export const MIX: ManifestFormat<{ readonly dependencies: readonly string[] }> = {
  id: "mix",
  matches: (path) => nameOf(path) === "mix.exs",
  parse(text) {
    const code = text.replace(STRING_OR_COMMENT, (token) => (token.startsWith("#") ? "" : token));
    const valueAfter = (start: string): string | undefined => {
      const [, string, atom, attribute] =
        new RegExp(String.raw`${start}\s+(?:"([^"\n]*)"|:(\w+)|(@\w+))`).exec(code) ?? [];
      return string || atom || (attribute && start[0] !== "@" ? valueAfter(attribute) : undefined);
    };
    const setting = (key: string): string | undefined => valueAfter(String.raw`\b${key}:`);
    const listed = [...code.matchAll(DEPENDENCY)].map(([, name, options = ""]): Dependency => {
      const isDevelopment = /\bonly:/.test(options) && !/:prod\b/.test(options);
      return compact({
        name: name!,
        version: /^"([^"]*)"/.exec(options)?.[1],
        scope: isDevelopment
          ? "development"
          : /\boptional:\s+true/.test(options)
            ? "optional"
            : "runtime",
        local: /\b(?:path|in_umbrella):/.test(options) || undefined,
      });
    });
    const dependencies = [...new Map(listed.map((each) => [each.name, each])).values()];
    const apps = setting("apps_path");
    return {
      digest: compact({
        name: setting("app"),
        version: setting("version"),
        description: setting("description"),
        dependencies,
        members: apps === undefined ? [] : [`${apps}/*`],
        settings: namedValues([["elixir", setting("elixir")]]),
      }),
      config: { dependencies: dependencies.filter(({ local }) => !local).map(({ name }) => name) },
    };
  },
};
