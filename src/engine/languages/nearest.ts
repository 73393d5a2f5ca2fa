import { foldersAbove, isInside } from "../../model/paths.js";

/** The candidates that share the longest run of folders with the path. */
export function nearestTo(path: string, candidates: readonly string[]): readonly string[] {
  if (candidates.length <= 1) return candidates;
  for (const folder of foldersAbove(path)) {
    const inside = candidates.filter((candidate) => isInside(folder, candidate));
    if (inside.length > 0) return inside;
  }
  return candidates;
}

/** What the nearest folder above the path holds. */
export function nearestAbove<Value>(
  path: string,
  byFolder: ReadonlyMap<string, Value>,
): Value | undefined {
  const folder = foldersAbove(path).find((above) => byFolder.has(above));
  return folder === undefined ? undefined : byFolder.get(folder);
}

/** The candidates that pass the test, or all of them when none does. */
export function preferring(
  candidates: readonly string[],
  test: (candidate: string) => boolean,
): readonly string[] {
  if (candidates.length <= 1) return candidates;
  const passed = candidates.filter(test);
  return passed.length > 0 ? passed : candidates;
}
