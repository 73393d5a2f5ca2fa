import type { ChunkTerms } from "../search/scanner.js";
import { TermNumbers, withRoom } from "../search/term-numbers.js";
import { PostingList, PostingsEncoder, type PostingsReader } from "./postings.js";

/** Turns the terms of each unit into the units of each term, by a counting sort. */
export class Inverter {
  private readonly terms = new TermNumbers();
  private unitCountOfTerm: Int32Array = new Int32Array(1024);
  private readonly batches: ChunkTerms[] = [];

  /** Units are numbered as they come. Takes the batch over: its keys become term numbers. */
  add(batch: ChunkTerms): void {
    const { keys } = batch;
    const sizes = withRoom(this.unitCountOfTerm, this.terms.size + keys.length);
    for (let at = 0; at < keys.length; at++) sizes[(keys[at] = this.terms.numberOf(keys[at]!))]!++;
    this.unitCountOfTerm = sizes;
    this.batches.push(batch);
  }

  finish(): Uint8Array {
    const sortedKeys = new Uint32Array(this.terms.keys.subarray(0, this.terms.size)).sort();
    const next = new Int32Array(sortedKeys.length);
    let total = 0;
    for (const key of sortedKeys) {
      const term = this.terms.numberOf(key);
      next[term] = total;
      total += this.unitCountOfTerm[term]!;
    }

    const units = new Int32Array(total);
    const counts = new Uint8Array(total);
    let firstUnit = 0;
    for (const batch of this.batches.splice(0)) {
      scatter(batch, firstUnit, next, units, counts);
      firstUnit += batch.ends.length;
    }

    const encoder = new PostingsEncoder();
    let start = 0;
    for (const key of sortedKeys) {
      const end = next[this.terms.numberOf(key)]!;
      encoder.add(key, units, counts, start, end);
      start = end;
    }
    return encoder.finish();
  }
}

function scatter(
  batch: ChunkTerms,
  firstUnit: number,
  next: Int32Array,
  units: Int32Array,
  counts: Uint8Array,
): void {
  let at = 0;
  for (let chunk = 0; chunk < batch.ends.length; chunk++) {
    for (const end = batch.ends[chunk]!; at < end; at++) {
      const position = next[batch.keys[at]!]!++;
      units[position] = firstUnit + chunk;
      counts[position] = batch.counts[at]!;
    }
  }
}

export interface RenumberedPostings {
  readonly postings: PostingsReader;
  /** By old unit; -1 drops it. New units ascend within a source, and from one to the next. */
  readonly newUnits: Int32Array;
}

export function mergePostings(sources: readonly RenumberedPostings[]): Uint8Array {
  const keysBySource = sources.map(({ postings }) => postings.keys());
  const nextBySource = sources.map(() => 0);
  const encoder = new PostingsEncoder();
  const stored = new PostingList();
  const merged = new PostingList();
  for (const key of Uint32Array.from(keysBySource.flat()).sort()) {
    merged.length = 0;
    sources.forEach(({ postings, newUnits }, source) => {
      if (keysBySource[source]![nextBySource[source]!] !== key) return;
      nextBySource[source]!++;
      postings.read(key, stored);
      for (let at = 0; at < stored.length; at++) {
        const unit = newUnits[stored.units[at]!]!;
        if (unit >= 0) merged.push(unit, stored.counts[at]!);
      }
    });
    encoder.add(key, merged.units, merged.counts, 0, merged.length);
  }
  return encoder.finish();
}
