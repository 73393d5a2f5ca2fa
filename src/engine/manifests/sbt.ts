import type { Dependency } from "../../model/manifest-digest.js";
import type { ManifestFormat } from "./format.js";
import { codeOf } from "./gradle.js";
import type { JvmConfig } from "./maven.js";
import { compact, namedValues } from "./values.js";

// A build is a program. These patterns read the ways in which people declare things in one.
const DEPENDENCY =
  /(addSbtPlugin ?\(\s{0,9})?("[\w.-]+"|\b\w+)\s{0,9}%{1,3}\s{0,9}"([\w.-]+)"(?:\s{0,9}%\s{0,9}("[^"\n]*"|[\w.]+))?(?:\)? ?% ?"?(\w+))?/g;
/** The group of a library whose own name is computed. */
const GROUP = /"([\w.-]{1,200})"\s{0,9}%{1,3}\s{0,9}s"/g;
const CONSTANT = /\b(?:val|def) (\w+)(?: ?: ?String)? ?= ?"([^"\n]*)"/g;
const PROJECT =
  /\bval `?([\w-]+)`? ?=\s{0,9}\(?(?:project|crossProject|Project)\b(?:[^="]{0,200}?(?:"[\w-]+", ?)?\bfile\("([^"\n]*)"\))?/g;

export const SBT: ManifestFormat<JvmConfig> = {
  id: "sbt",
  matches: (path) => /\.sbt$|(?:^|\/)project\/\w+\.scala$/.test(path),
  parse(text) {
    const code = codeOf(text);
    const constants = new Map(
      [...code.matchAll(CONSTANT)].map(([, name, value]) => [name!, value!]),
    );
    const valueOf = (written = ""): string | undefined =>
      written.startsWith('"') ? written.slice(1, -1) : constants.get(written.split(".").at(-1)!);
    const setting = (key: string): string | undefined =>
      valueOf(new RegExp(String.raw`\b${key} ?:= ?("[^"\n]*"|[\w.]+)`).exec(code)?.[1]);
    const dependencies = [...code.matchAll(DEPENDENCY)].flatMap(
      ([, plugin, organisation, artifact, version, configuration = ""]): Dependency[] => {
        const group = valueOf(organisation);
        // `library % "test"` gives a scope to what was declared elsewhere.
        if (group === undefined || (version === undefined && !organisation!.startsWith('"')))
          return [];
        const scope =
          plugin || /test|^it$/i.test(configuration)
            ? "development"
            : /provided/i.test(configuration)
              ? "peer"
              : "runtime";
        return [compact({ name: `${group}:${artifact!}`, version: valueOf(version), scope })];
      },
    );
    const groups = [...code.matchAll(GROUP)].map(([, group]) => group!);
    if (dependencies.length + groups.length === 0 && !/:=|\bproject\b/.test(code)) return undefined;
    const members = [...code.matchAll(PROJECT)].map(([, name, folder]) => folder ?? name!);
    return {
      digest: compact({
        name: setting("name"),
        version: setting("version"),
        description: setting("description"),
        dependencies,
        members: members.filter((folder) => folder !== "."),
        settings: namedValues([
          ["group", setting("organization")],
          ["scala", setting("scalaVersion")],
        ]),
      }),
      config: { dependencies: [...dependencies.map(({ name }) => name), ...groups] },
    };
  },
};
