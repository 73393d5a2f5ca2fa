import type { Postings } from "../../model/repository-index.js";
import type { Task } from "../task/task.js";

export type TermWeights = ReadonlyMap<string, number>;

/** Without a rarity, the term's rarity among the units is used. */
export type LookUp = (term: string) => { postings: Postings; rarity?: number };

/** By unit, how many occurrences of a term give half of the most that the term can score. */
export function saturationsOf(lengths: Int32Array, k1: number, b: number): Float32Array {
  let total = 0;
  let filled = 0;
  for (let unit = 0; unit < lengths.length; unit++) {
    total += lengths[unit]!;
    if (lengths[unit]! > 0) filled++;
  }
  const mean = total / filled || 1;
  const saturations = new Float32Array(lengths.length);
  for (let unit = 0; unit < lengths.length; unit++) {
    saturations[unit] = k1 * (1 - b + (b * lengths[unit]!) / mean);
  }
  return saturations;
}

export function rarityOf(matching: number, among: number): number {
  return Math.log(1 + (among - matching + 0.5) / (matching + 0.5));
}

/** Each unit adds its terms up in the order given, so the order of postings cannot matter. */
export function bm25(terms: TermWeights, saturations: Float32Array, lookUp: LookUp): Float32Array {
  const scores = new Float32Array(saturations.length);
  for (const [term, weight] of terms) {
    const { postings, rarity } = lookUp(term);
    const { units, counts } = postings;
    const most = weight * (rarity ?? rarityOf(units.length, saturations.length));
    for (let position = 0; position < units.length; position++) {
      const unit = units[position]!;
      const count = counts[position]!;
      scores[unit]! += (most * count) / (count + saturations[unit]!);
    }
  }
  return scores;
}

/** The title says what a task is about, and its code mostly shows how to get there. */
export function wholeTask({ terms }: Task): TermWeights {
  return new Map(terms.map(({ term, title, prose, code }) => [term, 2 * title + prose + code / 2]));
}

export function titleAlone({ terms }: Task): TermWeights {
  return new Map(terms.filter(({ title }) => title > 0).map(({ term }) => [term, 1]));
}

/** Adds counts up by unit. `take` gives them as postings and starts afresh. */
export class Tally {
  readonly #counts: Int32Array;
  readonly #units: Int32Array;
  #length = 0;

  constructor(unitCount: number) {
    this.#counts = new Int32Array(unitCount);
    this.#units = new Int32Array(unitCount);
  }

  add(unit: number, count: number): void {
    if (this.#counts[unit] === 0) this.#units[this.#length++] = unit;
    this.#counts[unit]! += count;
  }

  take(): Postings {
    const units = this.#units.slice(0, this.#length);
    const counts = new Int32Array(units.length);
    for (let position = 0; position < units.length; position++) {
      counts[position] = this.#counts[units[position]!]!;
      this.#counts[units[position]!] = 0;
    }
    this.#length = 0;
    return { units, counts };
  }
}
