import type { Origin, SkipReason } from "../model/files.js";
import { packJson, unpackJson } from "./packing.js";

/** What is at one path. */
export interface Entry {
  readonly path: string;
  /** A document's number in the snapshot, or why none was read. */
  readonly content: number | SkipReason;
  readonly declaredOrigin: Origin | undefined;
}

/** How a segment's paths differ from those of the segments below it. */
export interface EntryChanges {
  /** In path order. */
  readonly set: readonly Entry[];
  readonly removed: readonly string[];
}

type Columns = [
  paths: string[],
  contents: Entry["content"][],
  origins: (Origin | 0)[],
  removed: readonly string[],
];

export function packEntryChanges({ set, removed }: EntryChanges): Uint8Array {
  return packJson([
    set.map((entry) => entry.path),
    set.map((entry) => entry.content),
    set.map((entry) => entry.declaredOrigin ?? 0),
    removed,
  ] satisfies Columns);
}

export function unpackEntryChanges(packed: Uint8Array): EntryChanges {
  const [paths, contents, origins, removed] = unpackJson<Columns>(packed);
  const set = paths.map((path, row) => ({
    path,
    content: contents[row]!,
    declaredOrigin: origins[row] || undefined,
  }));
  return { set, removed };
}

/** The position of the first entry whose path is not before `path`. */
export function firstEntryFrom(entries: readonly { path: string }[], path: string): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (entries[middle]!.path < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function applyChanges(entries: readonly Entry[], changes: EntryChanges): readonly Entry[] {
  if (entries.length === 0) return changes.set;
  const merged: Entry[] = [];
  let next = 0;
  for (const entry of changes.set) {
    const position = firstEntryFrom(entries, entry.path);
    while (next < position) merged.push(entries[next++]!);
    if (entries[next]?.path === entry.path) next++;
    merged.push(entry);
  }
  while (next < entries.length) merged.push(entries[next++]!);
  if (changes.removed.length === 0) return merged;
  const removed = new Set(changes.removed);
  return merged.filter((entry) => !removed.has(entry.path));
}

/** Both lists are in path order. */
export function changesBetween(before: readonly Entry[], after: readonly Entry[]): EntryChanges {
  const set: Entry[] = [];
  const removed: string[] = [];
  let next = 0;
  for (const entry of after) {
    while (next < before.length && before[next]!.path < entry.path) {
      removed.push(before[next++]!.path);
    }
    const old = before[next]?.path === entry.path ? before[next++] : undefined;
    const same = old?.content === entry.content && old.declaredOrigin === entry.declaredOrigin;
    if (!same) set.push(entry);
  }
  while (next < before.length) removed.push(before[next++]!.path);
  return { set, removed };
}
