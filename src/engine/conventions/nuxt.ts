import { append } from "../../model/lists.js";
import {
  extensionOf,
  folderOf,
  foldersAbove,
  isInside,
  joinPath,
  nameOf,
} from "../../model/paths.js";
import { codeInMarkup } from "../languages/components/markup.js";
import { packageAt, rangeOf } from "../languages/javascript/packages.js";
import { mentionsIn } from "../languages/mentions.js";
import { firstFound, pathIn, fileTarget } from "../languages/targets.js";
import { type Reader, html, script, SCRIPTS } from "./code.js";
import type { Convention, Row, Site } from "./convention.js";
import { itemsAt, keyed, listed, literal, snakeCase, pascalCase } from "./expressions.js";
import { fileAmong, globbed, onlyOf } from "./places.js";

const CONFIGS = ["nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs"];
const SETTING = "nuxt-folder";

function rootOf(site: Site): string | undefined {
  const { path, repository } = site;
  return repository.memo(`nuxt:root:${folderOf(path)}`, () => {
    const roots = foldersAbove(path).filter((folder) => {
      const owner = packageAt(folder, repository);
      return (owner && rangeOf(owner, "nuxt") !== undefined) || fileAmong(folder, CONFIGS, site);
    });
    return roots.find((root) => !/(?:^|\/)layers\/[^/]+$/.test(root)) ?? roots[0];
  });
}

/** The files that a table gives for a name. The application's own hide those of its layers. */
function lookUp(
  table: string,
  name: string,
  site: Site,
  entriesIn: (source: string, settings: readonly string[][]) => (readonly [string, string])[],
): readonly string[] {
  const root = rootOf(site)!;
  const tables = site.repository.memo(`nuxt:${table}:${root}`, () => {
    const config = fileAmong(root, CONFIGS, site);
    const mentions = config === undefined ? [] : mentionsIn(config, SETTING, site.repository);
    const settings = mentions.map(({ name, details = [] }) => [
      details[0]!,
      name,
      ...details.slice(1),
    ]);
    const moved = settings.filter(([key]) => key === "srcDir").map(([, folder]) => folder!);
    return [...moved, "app", "", "src", "layers/*/app", "layers/*"].map((source) => {
      const files = new Map<string, string[]>();
      for (const [key, file] of entriesIn(joinPath(root, source) ?? root, settings))
        append(files, key, file);
      return files;
    });
  });
  return [...new Set(firstFound(tables, (files) => files.get(name)))];
}

const wordsOf = (name: string): string[] =>
  snakeCase(name)
    .split(/[\W_]+/)
    .filter(Boolean);

/** Its folders and then its name, without the folders that the name repeats. */
function componentName(folders: readonly string[], file: string): string {
  const name = wordsOf(
    file.replace(/(?:\.(?:client|server|global))*\.\w+$/, "").replace(/^index$/, ""),
  );
  const repeated = folders.findIndex((_, from) =>
    folders.slice(from).every((word, at) => word === name[at]),
  );
  return [...folders.slice(0, repeated < 0 ? undefined : repeated), ...name].join("");
}

function componentsIn(
  source: string,
  settings: readonly string[][],
  site: Site,
): [string, string][] {
  const listedFolders = settings
    .filter(([key]) => key === "components")
    .map((each) => each.slice(1));
  const folders = [...listedFolders, ["components/global"], ["components"]];
  const seen = new Set<string>();
  return folders.flatMap(([folder, prefix = "", pathPrefix]) => {
    const depth = pathIn(source, folder!).split("/").length;
    const files = globbed(pathIn(source, `${folder}/**/*.{vue,js,jsx,ts,tsx}`), site);
    return files
      .filter((file) => !seen.has(file) && seen.add(file))
      .map((file): [string, string] => {
        const below = file.split("/").slice(depth);
        const name = below.pop()!;
        const kept =
          pathPrefix !== "false" ? below : name.startsWith("index.") ? below.slice(-1) : [];
        return [componentName([prefix, ...kept].flatMap(wordsOf), name), file];
      });
  });
}

function exportsIn(patterns: readonly string[], site: Site): [string, string][] {
  const files = patterns.flatMap((pattern) => globbed(`${pattern}.{ts,js,mts,mjs}`, site));
  return files.flatMap((file) => {
    const { declares, imports } = site.repository.linkage(file);
    const passedOn = imports.flatMap(({ kind, names = [] }) => (kind === "re-export" ? names : []));
    const stem = nameOf(file.slice(0, -extensionOf(file).length).replace(/\/index$/, ""));
    const byFile = stem.replace(/[_-](\w)/g, (_, first: string) => first.toUpperCase());
    const names = [...declares, ...passedOn.map(({ name, alias = name }) => alias)];
    return names.map((name): [string, string] => [name === "default" ? byFile : name, file]);
  });
}

/** A component's script, and then the code in its markup. */
const scriptAndMarkup: Reader = (text, language) => {
  const own = script(text, language);
  if (language !== "vue") return own;
  const markup = script(codeInMarkup(text, language, 0).join("\n"), "javascript");
  return { text: own.text + markup.text, bare: own.bare + markup.bare };
};

/** A name that is declared here also stands somewhere without being called or having a member read. */
function freeNamesIn(bare: string): string[] {
  const free = new Map<string, boolean>();
  const pattern =
    /(function\*? |async |[^.]\.|^\.)?\b([a-z][\w$]*)(?=(\([^()]{0,200}\)\s*\{|[(<]|\??\.)?)/g;
  for (const [, before, name, after] of bare.matchAll(pattern)) {
    if (before?.endsWith(".")) continue;
    free.set(
      name!,
      free.get(name!) !== false && !before && after !== undefined && !after.endsWith("{"),
    );
  }
  return [...free].filter(([, isFree]) => isFree).map(([name]) => name);
}

const applies = (site: Site): boolean => rootOf(site) !== undefined;

function autoImports(languages: Row["languages"], pattern: RegExp): Row {
  return {
    languages,
    pattern,
    reader: scriptAndMarkup,
    once: true,
    read: ({ code }) => freeNamesIn(code.bare).map((name) => ({ name })),
    applies,
    follow({ name }, site) {
      const onServer = isInside(pathIn(rootOf(site)!, "server"), site.path);
      const files = lookUp(`imports:${onServer}`, name, site, (source, settings) => {
        const added = settings.filter(([key]) => key === "dirs").map(([, folder]) => folder!);
        const folders = onServer
          ? ["server/utils/**"]
          : ["composables", "utils", "stores", ...added];
        const patterns = [...folders, "shared/utils"].map(
          (folder) => `${folder.replace(/\*\.[^/]*$/, "")}/*`,
        );
        return exportsIn(
          patterns.map((pattern) => joinPath(source, pattern) ?? ""),
          site,
        );
      });
      return files.length === 0 ? [] : onlyOf(files);
    },
  };
}

// A name that no file of the application has is Nuxt's, a module's or the browser's.
export const NUXT: Convention = {
  [SETTING]: {
    languages: SCRIPTS,
    pattern: /defineNuxtConfig\(\{/g,
    reader: script,
    read({ code, end }) {
      const fields = (value = ""): Map<string, string> =>
        keyed(value[0] === "{" ? itemsAt(value, 1) : []);
      const config = keyed(itemsAt(code.text, end));
      const components = config.get("components");
      const settings = {
        srcDir: config.get("srcDir"),
        components: fields(components).get("dirs") ?? components,
        dirs: fields(config.get("imports")).get("dirs"),
      };
      return Object.entries(settings).flatMap(([key, value]) =>
        listed(value).flatMap((item) => {
          const options = fields(item);
          const name = literal(options.get("path") ?? item)?.replace(/^[~@.]\/|\/$/g, "");
          const details = [
            key,
            literal(options.get("prefix")) ?? "",
            options.get("pathPrefix") ?? "",
          ];
          return name ? [{ name, details }] : [];
        }),
      );
    },
  },
  "nuxt-component": {
    languages: ["vue"],
    pattern: /<(?<![\w$]<)([A-Z]\w*|[a-z]\w*(?:-\w+)+)(?=[\s/>])/g,
    reader: html,
    read({ groups: [, tag], facts: { linkage, definitions } }) {
      const own = [...linkage.imports.flatMap(({ names = [] }) => names), ...definitions];
      const isOwn = own.some(
        (each) => pascalCase(tag!) === (("alias" in each && each.alias) || each.name),
      );
      return isOwn ? [] : [{ name: tag! }];
    },
    applies,
    follow({ name }, site) {
      const key = wordsOf(name).join("");
      const [plain, lazy] = [key, key.replace(/^lazy/, "")].map((each) =>
        lookUp("components", each, site, (source, settings) =>
          componentsIn(source, settings, site),
        ),
      );
      return [...plain!, ...lazy!].map(fileTarget);
    },
  },
  "nuxt-name": autoImports(["vue"], /^/g),
  // Reading every script for its free names would slow all repositories, so one must look like Nuxt's.
  "nuxt-script-name": {
    ...autoImports(
      SCRIPTS,
      /\b(?:use[A-Z]\w*|define(?:Nuxt|Event|Cached|Store)\w*|computed|ref)[(<]/g,
    ),
    wanted: (text) => !/from ["'](?:p?react|solid-js|svelte)\b/.test(text),
  },
};
