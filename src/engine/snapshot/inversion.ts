import { pacer } from "../../model/pace.js";
import type { ChunkTerms } from "../terms/scanner.js";
import { PostingList, PostingsEncoder, type PostingsReader } from "./postings.js";

const BYTE_VALUES = 256;
/** In numbers. */
const PAGE = 1024;
/**
 * The C library gives memory back only where it was taken in large pieces. With an array for each
 * bucket, a server stayed 150 MB larger after a cold index of 100,000 files.
 */
const SLAB = { first: BYTE_VALUES * PAGE, growth: 8, largest: 16 * 1024 * 1024 };

/**
 * Turns the terms of each unit into the units of each term, by a radix sort. Postings go into
 * buckets by their key's top byte as they come, so each later pass fits the processor's cache.
 */
export class Inverter {
  /** A posting is two numbers: the rest of its key above its count's byte, and its unit. */
  private readonly pagesOfBucket = Array.from({ length: BYTE_VALUES }, (): Int32Array[] => []);
  private readonly bucketEnds = new Int32Array(BYTE_VALUES);
  private slab = new Int32Array();
  private slabEnd = 0;
  private unitCount = 0;

  /** Units are numbered as they come. */
  add({ keys, counts, ends }: ChunkTerms): void {
    const { pagesOfBucket, bucketEnds } = this;
    let at = 0;
    for (const end of ends) {
      const unit = this.unitCount++;
      for (; at < end; at++) {
        const top = keys[at]! >>> 24;
        const pages = pagesOfBucket[top]!;
        const position = bucketEnds[top]! % PAGE;
        if (position === 0) pages.push(this.newPage());
        const page = pages[pages.length - 1]!;
        page[position] = (keys[at]! << 8) | counts[at]!;
        page[position + 1] = unit;
        bucketEnds[top]! += 2;
      }
    }
  }

  async finish(): Promise<Uint8Array> {
    const pace = pacer();
    const encoder = new PostingsEncoder();
    const bucket = new Int32Array(Math.max(...this.bucketEnds) + PAGE);
    const scratch = new Int32Array(bucket.length);
    const list = new PostingList();
    for (const [top, pages] of this.pagesOfBucket.splice(0).entries()) {
      const end = this.bucketEnds[top]!;
      pages.forEach((page, position) => bucket.set(page, position * PAGE));
      sortByByte(bucket, scratch, end, 8);
      sortByByte(scratch, bucket, end, 16);
      sortByByte(bucket, scratch, end, 24);
      encodeBucket(top, scratch, end, list, encoder);
      await pace();
    }
    return encoder.finish();
  }

  private newPage(): Int32Array {
    if (this.slabEnd === this.slab.length) {
      this.slab = new Int32Array(Math.min(this.slabEnd * SLAB.growth || SLAB.first, SLAB.largest));
      this.slabEnd = 0;
    }
    return this.slab.subarray(this.slabEnd, (this.slabEnd += PAGE));
  }
}

/** Stable, so the units of a term stay in order. */
function sortByByte(from: Int32Array, to: Int32Array, end: number, shift: number): void {
  if (end === 0) return;
  const nextOfByte = new Int32Array(BYTE_VALUES + 1);
  for (let at = 0; at < end; at += 2) nextOfByte[((from[at]! >>> shift) & 0xff) + 1]! += 2;
  for (let byte = 1; byte < BYTE_VALUES; byte++) nextOfByte[byte]! += nextOfByte[byte - 1]!;
  for (let at = 0; at < end; at += 2) {
    const position = (nextOfByte[(from[at]! >>> shift) & 0xff]! += 2);
    to[position - 2] = from[at]!;
    to[position - 1] = from[at + 1]!;
  }
}

function encodeBucket(
  top: number,
  sorted: Int32Array,
  end: number,
  list: PostingList,
  encoder: PostingsEncoder,
): void {
  for (let at = 0; at < end;) {
    const rest = sorted[at]! >>> 8;
    list.length = 0;
    for (; at < end && sorted[at]! >>> 8 === rest; at += 2) {
      list.push(sorted[at + 1]!, sorted[at]! & 0xff);
    }
    encoder.add(top * 2 ** 24 + rest, list);
  }
}

export interface RenumberedPostings {
  readonly postings: PostingsReader;
  /** By old unit; -1 drops it. New units ascend within a source, and from one to the next. */
  readonly newUnits: Int32Array;
}

const KEYS_PER_STEP = 1_000;

export async function mergePostings(sources: readonly RenumberedPostings[]): Promise<Uint8Array> {
  const pace = pacer();
  const keysBySource = sources.map(({ postings }) => postings.keys());
  const nextBySource = sources.map(() => 0);
  const encoder = new PostingsEncoder();
  const stored = new PostingList();
  const merged = new PostingList();
  for (const [step, key] of Uint32Array.from(keysBySource.flat()).sort().entries()) {
    if (step % KEYS_PER_STEP === 0) await pace();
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
    encoder.add(key, merged);
  }
  return encoder.finish();
}
