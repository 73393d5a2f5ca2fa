import type { Dependency } from "../../model/manifest-digest.js";
import { nameOf } from "../../model/paths.js";
import type { ManifestFormat } from "./format.js";
import type { JvmConfig } from "./maven.js";
import { parseTomlTable } from "./toml.js";
import { compact, namedValues, tableOf, textOf } from "./values.js";

// A build script is a program. These patterns read the ways in which people declare things in one.
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const CONFIGURATION = String.raw`\b(\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[pP]rocessor|[kK]apt|[kK]sp)|classpath)`;
const DEPENDENCY = new RegExp(
  String.raw`${CONFIGURATION}(?: |(?=\())(?:\( ?)?([^ ;}][^\n;}]{0,300})`,
  "g",
);
const PLUGIN =
  /\b(?:id ?\(? ?|apply ?\(? ?plugin ?[:=] ?)["']([\w.-]+)["']\)?(?: version ?\(? ?["']([\w.-]+))?/g;
const SHORT_PLUGIN =
  /\bkotlin\("([\w.-]+)"\)|\balias\(libs\.plugins\.([\w.]+)\)|^ ?`?(java|java-library|application|war)`? ?$/gm;
const JAVA_VERSION =
  /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility ?=? ?(?:JavaVersion\.VERSION_|["'])?)(\d[\d._]*)/;
const TASK = /\btask (\w+)|\btasks\.(?:register|create)(?:<\w+>)?\(["']([\w-]+)/g;
const INCLUDE = /\binclude(?:Build)?[ (]{1,3}((?:[\s,]{0,9}["'][^"'\n]*["'])+)/g;

/** Without comments, and with one space for each run of blanks. */
export function codeOf(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(STRING_OR_COMMENT, (piece) => (piece.startsWith("/") ? "" : piece))
    .replace(/[^\S\n]+/g, " ");
}

function assigned(code: string, name: string): string | undefined {
  return new RegExp(String.raw`^ ?${name} ?=? ?["']([^"'\n$]+)["']`, "m").exec(code)?.[1];
}

function dependencyOf(configuration: string, notation: string): Dependency | undefined {
  const development = /test|processor|kapt|ksp|classpath/i.test(configuration);
  const scope: Dependency["scope"] = development
    ? "development"
    : /compileOnly$/i.test(configuration)
      ? "peer"
      : "runtime";
  const project = /\bproject ?\( ?(?:path ?[:=] ?)?["']:?([\w.:-]+)/.exec(notation)?.[1];
  const accessor = /\bprojects\.([\w.]+)/.exec(notation)?.[1];
  const path =
    project ??
    accessor
      ?.replaceAll(".", ":")
      .replace(/\B[A-Z]/g, "-$&")
      .toLowerCase();
  if (path !== undefined) return { name: `:${path}`, scope, local: true };

  const short = /["']([\w.-]+:[\w.-]+)(?::([\w.+-]+)["':@])?/.exec(notation);
  if (short) return compact({ name: short[1]!, version: short[2], scope });
  const [group, name, version] = ["group", "name", "version"].map(
    (key) => new RegExp(String.raw`\b${key} ?[:=] ?["']([\w.+-]+)["']`).exec(notation)?.[1],
  );
  if (group && name) return compact({ name: `${group}:${name}`, version, scope });
  const alias = /\blibs\.[\w.]+/.exec(notation)?.[0];
  return alias === undefined ? undefined : { name: alias, scope };
}

function pluginsOf(code: string): Dependency[] {
  const byId = [...code.matchAll(PLUGIN)].map(([, name, version]) => ({ name: name!, version }));
  const short = [...code.matchAll(SHORT_PLUGIN)].map(([, kotlin, alias, core]) => ({
    name: core ?? (kotlin ? `org.jetbrains.kotlin.${kotlin}` : `libs.plugins.${alias}`),
  }));
  return [...byId, ...short].map((plugin) => compact({ ...plugin, scope: "development" }));
}

export const GRADLE: ManifestFormat<JvmConfig> = {
  id: "gradle",
  matches: (path) => /\.gradle(?:\.kts)?$/.test(path) && !GRADLE_SETTINGS.matches(path),
  parse(text) {
    const code = codeOf(text);
    const declared = [...code.matchAll(DEPENDENCY)].flatMap(
      ([, configuration, notation]) => dependencyOf(configuration!, notation!) ?? [],
    );
    const tasks = new Set([...code.matchAll(TASK)].map(([, groovy, other]) => (groovy ?? other)!));
    const mainClass = /\bmainClass(?:Name|\.set)? ?[=(] ?["']([\w.]+)/.exec(code)?.[1];
    // Scripts often keep coordinates in a table of their own, away from `dependencies`.
    const quoted = [...code.matchAll(/["']([\w-]+\.[\w.-]+:[\w.-]+)/g)].map(([, name]) => name!);
    return {
      digest: compact({
        version: assigned(code, "version"),
        description: assigned(code, "description"),
        scripts: [...tasks].map((name) => ({ name, value: `gradle ${name}` })),
        dependencies: [...declared, ...pluginsOf(code)],
        settings: namedValues([
          ["group", assigned(code, "group")],
          ["java", JAVA_VERSION.exec(code)?.[1]?.replace("_", ".")],
          ["main class", mainClass],
        ]),
      }),
      config: { dependencies: [...new Set([...declared.map(({ name }) => name), ...quoted])] },
    };
  },
};

export const GRADLE_SETTINGS: ManifestFormat = {
  id: "gradle-settings",
  matches: (path) => /^settings\.gradle(?:\.kts)?$/.test(nameOf(path)),
  parse(text) {
    const code = codeOf(text);
    const members = [...code.matchAll(INCLUDE)]
      .flatMap(([, list]) => list!.match(/[^"',\s]+/g) ?? [])
      .filter((project) => !project.includes("$"))
      .map((project) => project.replace(/^:/, "").replaceAll(":", "/"));
    return { digest: compact({ name: assigned(code, String.raw`rootProject\.name`), members }) };
  },
};

export const GRADLE_CATALOG: ManifestFormat<JvmConfig> = {
  id: "gradle-catalog",
  matches: (path) => path.endsWith(".versions.toml"),
  async parse(text) {
    const catalog = await parseTomlTable(text);
    const versions = tableOf(catalog, "versions");
    const entriesOf = (section: string, scope: Dependency["scope"]): Dependency[] =>
      [...tableOf(catalog, section).values()].flatMap((entry) => {
        const field = (key: string): string | undefined => textOf(tableOf(entry).get(key));
        const parts = textOf(entry)?.split(":");
        const nameParts = section === "plugins" ? 1 : 2;
        const name =
          parts?.slice(0, nameParts).join(":") ??
          field("module") ??
          field("id") ??
          (field("group") && `${field("group")}:${field("name") ?? ""}`);
        const reference = textOf(tableOf(entry, "version").get("ref")) ?? "";
        const version = parts?.[nameParts] ?? field("version") ?? textOf(versions.get(reference));
        return name ? [compact({ name, version, scope })] : [];
      });
    const libraries = entriesOf("libraries", "runtime");
    return {
      digest: compact({ dependencies: [...libraries, ...entriesOf("plugins", "development")] }),
      config: { dependencies: libraries.map(({ name }) => name) },
    };
  },
};
