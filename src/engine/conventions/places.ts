// The ways from a name to files that frameworks share.
import { roleOf } from "../../model/file-roles.js";
import { foldersAbove, joinPath } from "../../model/paths.js";
import { matchesGlob } from "../../model/patterns.js";
import { nearestTo } from "../languages/nearest.js";
import {
  AMBIGUOUS,
  fileTarget,
  firstFound,
  NO_SUCH_FILE,
  pathFrom,
  pathIn,
  type Target,
} from "../languages/targets.js";
import type { Site } from "./convention.js";

/** The first of the paths that is a file in the folder. */
export function fileAmong(
  folder: string,
  paths: readonly string[],
  site: Site,
): string | undefined {
  return firstFound(paths, (relative) => {
    const path = joinPath(folder, relative);
    return path && site.repository.hasFile(path) ? path : undefined;
  });
}

/** For a path from a working folder or a site's root, which is one of the folders above the file. */
export function fileAbove(paths: readonly string[], site: Site): string | undefined {
  return firstFound(foldersAbove(site.path), (folder) => fileAmong(folder, paths, site));
}

/** The nearest folder above the file that holds one of these folders. */
export function rootWith(folders: readonly string[], site: Site): string | undefined {
  return foldersAbove(site.path).find((root) =>
    folders.some((folder) => site.repository.hasFolder(pathIn(root, folder))),
  );
}

export function eachOf(paths: readonly string[]): Target[] {
  return paths.length === 0 ? [NO_SUCH_FILE] : paths.map(fileTarget);
}

export function onlyOf([first, second]: readonly string[]): Target[] {
  return [second === undefined ? fileTarget(first) : AMBIGUOUS];
}

/** For a name that need not mean a file, and so is no fault when it leads to none. */
export function ifFound(targets: readonly Target[]): Target[] {
  return targets.filter(({ kind }) => kind === "file");
}

const AUXILIARY = ["test", "fixture", "example", "benchmark"];

/** Shipped code never uses what tests and examples have for themselves. */
export function visibleTo(path: string, candidates: readonly string[]): readonly string[] {
  if (AUXILIARY.includes(roleOf(path))) return candidates;
  return candidates.filter((candidate) => !AUXILIARY.includes(roleOf(candidate)));
}

export function nearestOf(candidates: readonly string[], { path }: Site): Target[] {
  return onlyOf(nearestTo(path, visibleTo(path, candidates)));
}

/** `[jt]`, `[0-2]`, `@(a|b)` and `?(x)`, as the braces that mean the same. */
function withBraces(pattern: string): string {
  const range = (_: string, from: string, to: string): string =>
    [..."0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"]
      .filter((character) => from <= character && character <= to)
      .join("");
  return pattern
    .replace(/\[[!^][^\][]+\]/g, "?")
    .replace(
      /\[([\w-]+)\]/g,
      (_, set: string) => `{${[...set.replace(/(\w)-(\w)/g, range)].join()}}`,
    )
    .replace(/([@+?]?)\(([^()]*)\)/g, (_, mark: string, choices: string) => {
      return `{${mark === "?" ? "," : ""}${choices.replaceAll("|", ",")}}`;
    })
    .replace(/\{([^{},]*)\}/g, "$1");
}

export function matches(pattern: string, path: string): boolean {
  const negated = /!(\([^()]*\))/;
  if (negated.test(pattern)) {
    const [any, excepted] = [pattern.replace(/!\([^()]*\)/g, "*"), pattern.replace(/!\(/g, "(")];
    return matches(any, path) && !matches(excepted, path);
  }
  return matchesGlob(pattern, path) || matchesGlob(withBraces(pattern), path);
}

/** The files that match a pattern from the repository's root, but for hidden and installed ones. */
export function globbed(pattern: string | undefined, { repository }: Site): readonly string[] {
  if (pattern === undefined) return [];
  return repository.memo(`conventions:glob:${pattern}`, () => {
    const segments = pattern.split("/");
    let folder = "";
    // A folder such as `[id]` or `(shop)` is a name where it exists.
    while (segments.length > 1) {
      const next = pathIn(folder, segments[0]!);
      if (/[*?[({]/.test(segments[0]!) && !repository.hasFolder(next)) break;
      folder = next;
      segments.shift();
    }
    const rest = segments.join("/");
    const hidden = /(?:^|\/)\./.test(rest)
      ? /(?:^|\/)node_modules\//
      : /(?:^|\/)(?:\.|node_modules\/)/;
    const files = /\/|\*\*/.test(rest) ? repository.filesBelow(folder) : repository.filesIn(folder);
    return files
      .filter((file) => !hidden.test(pathFrom(folder, file)))
      .filter((file) => matches(rest, pathFrom(folder, file)));
  });
}
