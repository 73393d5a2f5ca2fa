import type { Postings } from "../../model/repository-index.js";
import type { TaskPart } from "../task/lines.js";
import type { TaskTerm } from "../task/terms.js";

/** Scores by unit, against each part of the task. */
export type PartScores = Readonly<Record<TaskPart, Float32Array>>;

/** By unit, how many occurrences of a term give half of the most that the term can score. */
export function saturationsOf(lengths: ArrayLike<number>, k1: number, b: number): Float32Array {
  const saturations = Float32Array.from(lengths);
  let total = 0;
  let filled = 0;
  for (const length of saturations) {
    total += length;
    if (length > 0) filled++;
  }
  const mean = total / filled || 1;
  return saturations.map((length) => k1 * (1 - b + (b * length) / mean));
}

export function rarityOf(matching: number, among: number): number {
  return Math.log(1 + (among - matching + 0.5) / (matching + 0.5));
}

/** Each unit adds its terms up in the task's order, so the order of postings cannot matter. */
export function bm25(
  terms: readonly TaskTerm[],
  saturations: Float32Array,
  postingsOf: (term: string) => Postings,
  rarity?: (term: string) => number,
): PartScores {
  const title = new Float32Array(saturations.length);
  const prose = new Float32Array(saturations.length);
  const code = new Float32Array(saturations.length);
  for (const { term, title: inTitle, prose: inProse, code: inCode } of terms) {
    const { units, counts } = postingsOf(term);
    const weight = rarity?.(term) ?? rarityOf(units.length, saturations.length);
    for (let position = 0; position < units.length; position++) {
      const unit = units[position]!;
      const count = counts[position]!;
      const score = (weight * count) / (count + saturations[unit]!);
      if (inTitle > 0) title[unit]! += score * inTitle;
      if (inProse > 0) prose[unit]! += score * inProse;
      if (inCode > 0) code[unit]! += score * inCode;
    }
  }
  return { title, prose, code };
}

/** The title says what a task is about, and its code mostly shows how to get there. */
export function wholeTask({ title, prose, code }: PartScores): Float32Array {
  const whole = new Float32Array(title.length);
  for (let unit = 0; unit < whole.length; unit++) {
    whole[unit] = 2 * title[unit]! + prose[unit]! + 0.5 * code[unit]!;
  }
  return whole;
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
