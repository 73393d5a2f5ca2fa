import { folderOf, joinPath, nameOf, foldersAbove } from "../../model/paths.js";
import { fileAt } from "../languages/javascript/files.js";
import { resolverFor, aliasedPaths } from "../languages/javascript/specifiers.js";
import { fileTarget, firstFound, OUTSIDE, type Target } from "../languages/targets.js";
import { html, isPlainPhp, PAGES, script } from "./code.js";
import type { Convention, Site } from "./convention.js";
import { computed } from "./expressions.js";

const ELSEWHERE = /^(?:[a-z][\w+.-]*:|\/\/|#)|(?:^|\/)node_modules\//i;
const SERVED_FOLDERS = ["", "public/", "static/", "wwwroot/"];
const ATTRIBUTE =
  /\s([\w:-]+)\s*=\s*(?:"((?:\{[{%].*?[%}]\}|<%.*?%>|[^"])*)"|'([^']*)'|([^\s>]+))/g;
const TAG_REST = String.raw`((?:"[^"]{0,1000}"|'[^']{0,1000}'|[^"'<>]){0,1000})>`;
/** The rows of the frameworks read these. */
const ASSET_HELPER = /\b(?:static|url_for|mix)\b|asset\(/;
const IMPORT = /\b(?:from|import)\s*\(?\s*(["'])([^"'\n]+)\1(?!\s*\+)/g;

/** The file at an address. One that a script gives starts at its page, which is somewhere above. */
export function servedFile(address: string, site: Site, fromPage = false): Target[] {
  if (ELSEWHERE.test(address)) return [OUTSIDE];
  const path = address.replace(/[?#].*/, "");
  const beside = path.startsWith("/") ? undefined : joinPath(folderOf(site.path), path);
  const fromRoot = path.startsWith("/") || fromPage || nameOf(folderOf(site.path)) === "templates";
  const roots = foldersAbove(site.path).flatMap((root) =>
    SERVED_FOLDERS.map((folder) => joinPath(root, folder + path)),
  );
  const lookup = { repository: site.repository, typed: false };
  const places = [
    beside,
    ...(fromRoot ? [...roots, ...aliasedPaths(path, site.path, site.repository)] : []),
  ];
  return [fileTarget(firstFound(places, (place) => (place ? fileAt(place, lookup) : undefined)))];
}

export const HTML: Convention = {
  tag: {
    languages: [...PAGES, "php"],
    pattern: new RegExp(`<(script|link)(?=\\s)${TAG_REST}`, "gi"),
    reader: html,
    wanted: (text) => !isPlainPhp(text),
    read({ groups: [, tag, rest] }) {
      const attributes = new Map<string, string>();
      for (const [, name, double, single, plain] of rest!.matchAll(ATTRIBUTE))
        attributes.set(name!.toLowerCase(), (double ?? single ?? plain)!.trim());
      const loads = /stylesheet|modulepreload/i.test(attributes.get("rel") ?? "");
      const written = attributes.get(tag!.length === "link".length ? (loads ? "href" : "") : "src");
      const name = written?.replace(/^(?:%PUBLIC_URL%|%BASE_URL%|<%= BASE_URL %>|~)\/?/, "/");
      if (!name || ELSEWHERE.test(name)) return [];
      if (!/[{<%]/.test(name.replace(/\?.*|%\d\w/, ""))) return [{ name }];
      return ASSET_HELPER.test(name) ? [] : [computed(name)];
    },
    follow: ({ name }, site) => servedFile(name, site),
  },
  "inline-module": {
    languages: PAGES,
    pattern: /<script\s[^<>]{0,200}type=["']?module\b[^<>]{0,200}>([^]*?)(?:<\/script|$)/gi,
    reader: html,
    read({ groups: [, body] }) {
      const { text, bare } = script(body!, "javascript");
      const imports = [...text.matchAll(IMPORT)].filter(({ index }) => bare[index] === text[index]);
      return imports.map((found) =>
        /[{<]/.test(found[2]!) ? computed(found[2]!) : { name: found[2]! },
      );
    },
    follow({ name }, site) {
      const target = resolverFor(site.path, site.repository)({ specifier: name, kind: "import" });
      return target.kind === "unresolved" && name[0] === "/" ? servedFile(name, site) : [target];
    },
    kind: "import",
  },
};
