// Lines are compared as hashes of their bytes, so an edit inside a secret value counts too.
import { diffArrays } from "diff";

export type Lines = readonly number[];

/** Which lines of two versions are the same ones. */
export interface Alignment {
  /** For each earlier line, its number now; 0 when it is gone. Both count from 1. */
  readonly kept: Int32Array;
  /** For each line now, the number that it had; 0 when it is new. */
  readonly was: Int32Array;
  readonly added: number;
  readonly removed: number;
}

/** The search is quadratic in this. Past it, the lines in between count as written anew. */
const MOST_REORDERED_LINES = 2_000;

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

export function hashLines(bytes: Uint8Array): Lines {
  const lines: number[] = [];
  let hash = FNV_START;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte !== RETURN || bytes[at + 1] !== NEWLINE) hash = Math.imul(hash ^ byte, FNV_PRIME);
    if (byte !== NEWLINE && at < bytes.length - 1) continue;
    lines.push(hash);
    hash = FNV_START;
  }
  return lines;
}

export function align(before: Lines, after: Lines): Alignment {
  const kept = new Int32Array(before.length + 1);
  const was = new Int32Array(after.length + 1);
  // A line that only one side has cannot match, and most changed lines are such.
  const [left, right] = [sharedWith(before, after), sharedWith(after, before)];
  let matches = 0;
  const match = (from: number, to: number, count: number): void => {
    for (let step = 0; step < count; step++, matches++) {
      kept[left[from + step]! + 1] = right[to + step]! + 1;
      was[right[to + step]! + 1] = left[from + step]! + 1;
    }
  };
  const [old, now] = [left.map((at) => before[at]!), right.map((at) => after[at]!)];
  const parts = diffArrays(old, now, { maxEditLength: MOST_REORDERED_LINES });
  let [from, to] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    if (!added && !removed) match(from, to, count);
    if (!added) from += count;
    if (!removed) to += count;
  }
  if (parts === undefined) {
    const most = Math.min(old.length, now.length);
    for (; from < most && old[from] === now[from]; from++) match(from, from, 1);
    for (let back = 1; back <= most - from && old.at(-back) === now.at(-back); back++)
      match(old.length - back, now.length - back, 1);
  }
  return { kept, was, added: after.length - matches, removed: before.length - matches };
}

function sharedWith(lines: Lines, others: Lines): number[] {
  const known = new Set(others);
  return [...lines.keys()].filter((at) => known.has(lines[at]!));
}

/** The first line that is new, or that follows one which is gone. */
export function firstDifference({ was }: Alignment): number {
  const line = was.findIndex((old, now) => old !== now);
  return line < 0 ? Math.max(1, was.length - 1) : line;
}
