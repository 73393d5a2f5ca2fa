// Vite's, webpack's and the runtimes' ways to load files without naming each in an import.
import { folderOf, foldersAbove, joinPath } from "../../model/paths.js";
import { boundedRegExp } from "../../model/patterns.js";
import { packageFolderOf } from "../languages/javascript/packages.js";
import { aliasedPaths, resolverFor } from "../languages/javascript/specifiers.js";
import { COMPUTED, fileTarget, firstFound, pathFrom } from "../languages/targets.js";
import { COMPONENTS, script, SCRIPTS } from "./code.js";
import type { Convention, Site } from "./convention.js";
import {
  computed,
  itemsAt,
  keyed,
  listed,
  literal,
  literals,
  named,
  type Named,
} from "./expressions.js";
import { eachOf, fileAmong, globbed, matches } from "./places.js";
import { servedFile } from "./html.js";

const IN_SCRIPTS = {
  languages: [...SCRIPTS, ...COMPONENTS],
  reader: script,
  kind: "dynamic",
} as const;
const URL_SCHEME = /^(?:[a-z][\w+.-]*:|\/\/|#)/i;

/** Where a pattern or a folder may lie: beside the file, below the project's root or behind an alias. */
function placesOf(written: string, { path, repository }: Site): string[] {
  if (written.startsWith("**")) return [written];
  if (written.startsWith(".")) return [joinPath(folderOf(path), written) ?? []].flat();
  if (!written.startsWith("/")) return aliasedPaths(written, path, repository);
  const roots = foldersAbove(path).slice(
    0,
    foldersAbove(path).indexOf(packageFolderOf(path, repository)) + 1,
  );
  return roots.reverse().flatMap((root) => joinPath(root, written) ?? []);
}

function filesMatching(pattern: string, site: Site): readonly string[] | undefined {
  return firstFound(placesOf(pattern.replace(/^\*\*/, "/**"), site), (place) => {
    const files = globbed(place, site);
    return files.length > 0 ? files : undefined;
  });
}

/** `./a/${b}.js` and `"./a/" + b + ".js"` give `./a/*.js`. */
function patternOf(value: string): string {
  if (value.startsWith("`")) return value.slice(1, -1).replace(/(?:\$\{[^}]*\})+/g, "*");
  const parts = value.match(/"[^"]*"|'[^']*'|[^"'+\s][^+]*/g) ?? [];
  return parts
    .map((part) => literal(part) ?? "*")
    .join("")
    .replace(/\*+/g, "*");
}

/** Bundlers take all that could fit, but only from a folder that the text names. */
function withVariables(value: string): Named[] {
  const name = patternOf(value).replace(/\?.*/, "");
  if (!/^[.@~$#]/.test(name) || name.includes("node_modules/")) return [];
  const isBounded = /^[^*]*[\w-]\/|^\.\.?\/[^/]*[\w-][^/]*$/.test(name) && !name.includes("//");
  return [isBounded ? { name, details: ["variables"] } : computed(value)];
}

export const BUNDLERS: Convention = {
  glob: {
    ...IN_SCRIPTS,
    pattern: /(?:import\.meta|Astro)\.glob(?:Eager)?\s*(?:<[^()]{0,300}(?:\(\)[^()]{0,100})?>)?\(/g,
    read({ code, end }) {
      const [first, options = ""] = itemsAt(code.text, end);
      const base = literal(keyed(itemsAt(options, 1)).get("base"));
      const based = (name: string): string =>
        base ? name.replace(/^(!?)(?=\.)/, `$1${base}/`) : name;
      const all = listed(first).flatMap((value) => named(value));
      const details = all
        .filter(({ name }) => name[0] === "!")
        .map(({ name }) => based(name).slice(1));
      return all
        .filter(({ name }) => name[0] !== "!")
        .map((each) => ({ ...each, name: based(each.name), details }));
    },
    follow({ name, details = [] }, site) {
      const negations = details.flatMap((negation) => placesOf(negation, site));
      return eachOf(filesMatching(name, site) ?? []).filter(
        (target) => target.kind !== "file" || !negations.some((each) => matches(each, target.path)),
      );
    },
  },
  context: {
    ...IN_SCRIPTS,
    pattern: /(?:require\.context|import\.meta\.webpackContext)\(/g,
    read({ code, end }) {
      const [folder, second = "true", third] = itemsAt(code.text, end);
      const options = keyed(second.startsWith("{") ? itemsAt(second, 1) : []);
      return named(
        folder,
        options.get("recursive") ?? second,
        options.get("regExp") ?? third ?? "/./",
      );
    },
    follow({ name, details: [recursive, written] = [] }, site) {
      const { repository } = site;
      const [, source, flags] = /^\/(.*)\/(\w*)$/.exec(written!) ?? [];
      const filter = source === undefined ? undefined : boundedRegExp(source, flags!.includes("i"));
      if (filter === undefined) return [COMPUTED];
      const folder = placesOf(name, site).find((place) => repository.hasFolder(place));
      if (folder === undefined) return eachOf([]);
      const files = globbed(joinPath(folder, recursive === "false" ? "*" : "**"), site);
      return eachOf(files.filter((file) => filter.test(`./${pathFrom(folder, file)}`)));
    },
  },
  "computed-import": {
    ...IN_SCRIPTS,
    pattern:
      /\b(?:import|require)\((?=\s*(?:\/\*.{0,200}?\*\/\s*)*(?:`[^`\n]{0,200}\$\{|["'][^"'\n]{1,200}["']\s*\+))/g,
    read: ({ code, end }) => withVariables(itemsAt(code.text, end)[0] ?? ""),
    follow({ name }, site) {
      const files = filesMatching(name, site);
      if (files !== undefined) return eachOf(files);
      const sources = name.replace(
        /(?:\.js)?$/,
        "{.js,.jsx,.ts,.tsx,.vue,.json,/index.js,/index.ts}",
      );
      // A scoped package starts as an alias does.
      return placesOf(name, site).length === 0 ? [] : eachOf(filesMatching(sources, site) ?? []);
    },
  },
  url: {
    ...IN_SCRIPTS,
    pattern: /new URL\((?=[^;]{1,300}?import\.meta\.url)|(?:import\.meta|require)(\.resolve)\(/g,
    read({ code, end, groups: [, resolves] }) {
      const [first = "", base] = itemsAt(code.text, end);
      if (resolves) return base ? [] : literals([first]).filter(({ name }) => name[0] === ".");
      if (base !== "import.meta.url") return [];
      const name = literal(first);
      return name === undefined ? withVariables(first) : URL_SCHEME.test(name) ? [] : [{ name }];
    },
    follow({ name, details }, site) {
      if (details) return eachOf(filesMatching(name, site) ?? []);
      const { path, repository } = site;
      const plain = name.replace(/[?#].*/, "");
      const file = fileAmong(folderOf(path), [plain], site);
      if (file !== undefined) return [fileTarget(file)];
      // A folder's address loads nothing, whether or not a build has made it yet.
      if (!/[^./]\.\w+$/.test(plain) && /(?:^|\/)\.{0,2}$/.test(plain)) return [];
      if (repository.hasFolder(joinPath(folderOf(path), plain) ?? "")) return [];
      const resolve = resolverFor(path, repository);
      const beside = resolve({ specifier: `./${plain}`, kind: "import" });
      return [beside.kind === "file" ? beside : resolve({ specifier: plain, kind: "import" })];
    },
  },
  worker: {
    ...IN_SCRIPTS,
    pattern:
      /(?:new (?:Shared)?Worker|serviceWorker\.register|Worklet\.addModule|(importScripts))\(/g,
    read({ code, end, groups: [, takesMany] }) {
      const scripts = literals(itemsAt(code.text, end).slice(0, takesMany ? undefined : 1));
      // A job queue's `Worker` takes a name.
      return scripts.filter(({ name }) => /\.[cm]?[jt]s(?:\?|$)/.test(name));
    },
    follow: ({ name }, site) => servedFile(name, site, true),
  },
};
