type PathOrdered = readonly { readonly path: string }[];

/**
 * The position of the first item, from `from` on, whose path is not before `path`. It looks near
 * `from` first, so a walk over many paths in order costs no more than a merge.
 */
export function firstFrom(items: PathOrdered, path: string, from = 0): number {
  let low = from;
  let high = from;
  for (let step = 1; high < items.length && items[high]!.path < path; step *= 4) {
    low = high + 1;
    high = Math.min(high + step, items.length);
  }
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle]!.path < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The positions of all that lies in a folder. */
export function positionsInside(items: PathOrdered, folder: string): number[] {
  const first = folder === "" ? 0 : firstFrom(items, `${folder}/`);
  // "0" is the character after "/".
  const end = folder === "" ? items.length : firstFrom(items, `${folder}0`, first);
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

/** Each path's position, or -1. Quick for paths that come in long ordered runs. */
export function positionsOf(items: PathOrdered, paths: readonly string[]): Int32Array {
  const positions = new Int32Array(paths.length);
  let next = 0;
  for (let at = 0; at < paths.length; at++) {
    const path = paths[at]!;
    if (items[next]?.path !== path) {
      next = firstFrom(items, path, at > 0 && paths[at - 1]! < path ? next : 0);
    }
    positions[at] = items[next]?.path === path ? next++ : -1;
  }
  return positions;
}
