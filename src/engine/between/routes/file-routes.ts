// The frameworks in which a file's place is its route.
import { ANY_METHOD } from "../../../model/routes.js";
import type { FileId } from "../../../model/files.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

interface Layout {
  /** Its groups are `path`, and `method` where the name gives one. */
  readonly pattern: RegExp;
  /** The file exports a function for each method, or else one for all. */
  readonly exports: "methods" | "default";
}

const LAYOUTS: readonly Layout[] = [
  // Next's app router
  {
    pattern: /(?:^|\/)app(?<path>(?:\/(?!(?:.*\/)?src\/app\/).*)?)\/route\.[jt]sx?$/,
    exports: "methods",
  },
  // SvelteKit
  { pattern: /(?:^|\/)src\/routes(?<path>.*)\/\+server\.[jt]s$/, exports: "methods" },
  // Astro
  { pattern: /(?:^|\/)src\/pages(?<path>\/.*)\.[jt]s$/, exports: "methods" },
  // Next's pages router
  { pattern: /(?:^|\/)pages(?<path>\/api\/.*)\.[jt]sx?$/, exports: "default" },
  // Nuxt and Nitro
  {
    pattern: /(?:^|\/)server(?<path>\/api\/.*?)(?:\.(?<method>get|post|put|patch|delete))?\.[jt]s$/,
    exports: "default",
  },
];
const ANY_LAYOUT = /\/(?:route\.[jt]sx?|\+server\.[jt]s)$|(?:pages|server\/api)\/.*\.[jt]sx?$/;

export function mayBeRouteFile(path: string): boolean {
  return ANY_LAYOUT.test(path);
}

function pathOf(written: string): string {
  return written
    .replace(/\/(?:\([^/]*\)|@[^/]*)(?=\/|$)|\/index$/g, "")
    .replace(/[^/]*\[\.\.\.[^/]*/g, "*")
    .replace(/\[\[(\w+)[^/]*/g, ":$1?")
    .replace(/[^/]*?\[(\w+)[^/]*/g, ":$1");
}

/** Each with the name under which the file exports its handler. */
export function routesByPlace(
  index: RepositoryIndex,
  file: FileId,
): { method: string; path: string; exported: string }[] {
  return LAYOUTS.flatMap(({ pattern, exports }) => {
    const { path, method } = pattern.exec(index.files[file]!.path)?.groups ?? {};
    if (path === undefined) return [];
    const { declares, imports } = index.linkage(file);
    const passedOn = imports.flatMap(({ kind, names = [] }) => (kind === "re-export" ? names : []));
    const names = new Set([...declares, ...passedOn.map(({ name, alias }) => alias ?? name)]);
    const served =
      exports === "methods"
        ? METHODS.map((each) => ({ method: each, exported: each }))
        : [{ method: method?.toUpperCase() ?? ANY_METHOD, exported: "default" }];
    return served
      .filter(({ exported }) => names.has(exported))
      .map((each) => ({ ...each, path: pathOf(path) }));
  });
}
