import { withRoom } from "./room.js";
import { BODY_FIELD, termKey } from "./term-key.js";
import { termsOfWord } from "./terms.js";

/** The terms of consecutive chunks. Chunk i has the terms from `ends[i - 1]` up to `ends[i]`. */
export interface ChunkTerms {
  readonly keys: Int32Array;
  readonly counts: Uint8Array;
  readonly ends: Int32Array;
}

const MAX_COUNT = 255;
const MAX_REMEMBERED_WORDS = 250_000;
const SLOT = 4;
const FEWEST_PLACES = 4096;

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/u;
const IN_WORD = 1;
const OUTSIDE_WORD = 2;
/** By UTF-16 code unit; zero until one is first met. */
const kinds = new Uint8Array(0x10000);

function learnKind(code: number): number {
  return (kinds[code] = WORD_CHARACTER.test(String.fromCharCode(code)) ? IN_WORD : OUTSIDE_WORD);
}

/**
 * Counts terms chunk by chunk. Splitting and stemming a word is slow and code repeats its words, so
 * a word is analysed once and afterwards known by a 64-bit hash, without ever becoming a string.
 */
export class TermScanner {
  /** Open addressing. A slot holds the two halves of a hash and a range of `wordTerms`. */
  private words = new Int32Array(SLOT * 4096);
  private wordCount = 0;
  /** Keys. Position zero stays unused, so that a start of zero marks an empty slot. */
  private wordTerms: Int32Array = new Int32Array(4096);
  private wordTermsEnd = 1;

  /** Of the closed chunks, and from `chunkStart` on of the open one. */
  private keys: Int32Array = new Int32Array(4096);
  private counts: Int32Array = new Int32Array(4096);
  private chunkStart = 0;
  private end = 0;
  private ends: number[] = [];
  /**
   * Open addressing, for the open chunk alone, so that it fits the processor's cache. A place holds
   * a key's position plus one, and is free again once that key's chunk is closed.
   */
  private places = new Int32Array(FEWEST_PLACES);

  /** Adds the words of a stretch of text to the open chunk. Returns how many terms they gave. */
  addText(text: string, start: number, end: number): number {
    let length = 0;
    let at = start;
    while (at < end) {
      const wordStart = at;
      let low = 0x811c9dc5 | 0;
      let high = 0;
      for (; at < end; at++) {
        const code = text.charCodeAt(at);
        if ((kinds[code] || learnKind(code)) !== IN_WORD) break;
        low = Math.imul(low ^ code, 0x01000193);
        high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 13);
      }
      if (at > wordStart) length += this.addWord(low, high, text, wordStart, at);
      at++;
    }
    return length;
  }

  addTerm(field: string, term: string): void {
    this.count(termKey(field, term) | 0);
  }

  closeChunk(): void {
    this.ends.push((this.chunkStart = this.end));
  }

  /** The chunks closed since the last call. */
  take(): ChunkTerms {
    const keys = this.keys.slice(0, this.end);
    const counts = new Uint8Array(this.counts.subarray(0, this.end));
    const ends = Int32Array.from(this.ends);
    this.chunkStart = this.end = 0;
    this.ends = [];
    this.places = new Int32Array(FEWEST_PLACES);
    if (this.wordCount > MAX_REMEMBERED_WORDS) this.forgetWords();
    return { keys, counts, ends };
  }

  private addWord(low: number, high: number, text: string, start: number, end: number): number {
    let slot = this.slotOf(low, high);
    if (this.words[slot + 2] === 0) slot = this.learnWord(low, high, text.slice(start, end));
    const first = this.words[slot + 2]!;
    const last = this.words[slot + 3]!;
    for (let at = first; at < last; at++) this.count(this.wordTerms[at]!);
    return last - first;
  }

  private count(key: number): void {
    const place = this.placeOf(key);
    const at = this.places[place]! - 1;
    if (at < this.chunkStart) this.append(key, place);
    else if (this.counts[at]! < MAX_COUNT) this.counts[at]!++;
  }

  private placeOf(key: number): number {
    const { places, keys, chunkStart } = this;
    const mask = places.length - 1;
    let place = (key ^ (key >>> 15)) & mask;
    while (places[place]! > chunkStart && keys[places[place]! - 1] !== key) {
      place = (place + 1) & mask;
    }
    return place;
  }

  private append(key: number, place: number): void {
    if (this.end === this.keys.length) {
      this.keys = withRoom(this.keys, this.end + 1);
      this.counts = withRoom(this.counts, this.end + 1);
    }
    this.keys[this.end] = key;
    this.counts[this.end] = 1;
    this.places[place] = ++this.end;
    if (2 * (this.end - this.chunkStart) > this.places.length) this.spreadPlaces();
  }

  private spreadPlaces(): void {
    this.places = new Int32Array(this.places.length * 4);
    for (let at = this.chunkStart; at < this.end; at++) {
      this.places[this.placeOf(this.keys[at]!)] = at + 1;
    }
  }

  private slotOf(low: number, high: number): number {
    const { words } = this;
    const mask = words.length - SLOT;
    let slot = ((low ^ (low >>> 15)) * SLOT) & mask;
    while (words[slot + 2] !== 0 && (words[slot] !== low || words[slot + 1] !== high)) {
      slot = (slot + SLOT) & mask;
    }
    return slot;
  }

  private learnWord(low: number, high: number, word: string): number {
    if (++this.wordCount * SLOT * 2 > this.words.length) this.spreadWords();
    const terms = termsOfWord(word);
    const first = this.wordTermsEnd;
    this.wordTerms = withRoom(this.wordTerms, first + terms.length);
    for (const term of terms) this.wordTerms[this.wordTermsEnd++] = termKey(BODY_FIELD, term);
    return this.placeWord(low, high, first, this.wordTermsEnd);
  }

  private placeWord(low: number, high: number, first: number, last: number): number {
    const slot = this.slotOf(low, high);
    this.words[slot] = low;
    this.words[slot + 1] = high;
    this.words[slot + 2] = first;
    this.words[slot + 3] = last;
    return slot;
  }

  private spreadWords(): void {
    const old = this.words;
    this.words = new Int32Array(old.length * 4);
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 2] === 0) continue;
      this.placeWord(old[slot]!, old[slot + 1]!, old[slot + 2]!, old[slot + 3]!);
    }
  }

  /** Keeps a long-lived parser process from growing with every repository that it sees. */
  private forgetWords(): void {
    this.words.fill(0);
    this.wordCount = 0;
    this.wordTermsEnd = 1;
  }
}
