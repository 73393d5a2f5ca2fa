import { highest } from "../../evidence/strongest.js";
import type { Candidate, Pool } from "../pool.js";

/** One value for each of the pool's definitions, mostly between 0 and 1. */
export type DefinitionMeasure = (pool: Pool) => Float32Array;

export interface DefinitionSignal {
  readonly name: string;
  /** Each has a weight of its own, under the key `name.measure`. */
  readonly measures: Readonly<Record<string, DefinitionMeasure>>;
  /** The evidence, in plain words. A signal that ignores the task gives none. */
  reason?(pool: Pool, candidate: Candidate): string | undefined;
}

export function eachDefinition(
  valueOf: (candidate: Candidate, pool: Pool) => number | boolean,
): DefinitionMeasure {
  return (pool) => {
    const values = new Float32Array(pool.candidates.length);
    for (const candidate of pool.candidates) values[candidate.row] = +valueOf(candidate, pool);
    return values;
  };
}

/** The rows without evidence get 0. */
export function someDefinitions<Evidence>(
  pool: Pool,
  byRow: ReadonlyMap<number, Evidence>,
  valueOf: (evidence: Evidence) => number,
): Float32Array {
  const values = new Float32Array(pool.candidates.length);
  for (const [row, evidence] of byRow) values[row] = valueOf(evidence);
  return values;
}

/** In place. */
export function shareOfBest(scores: Float32Array): Float32Array {
  const best = highest(scores) || 1;
  for (let row = 0; row < scores.length; row++) scores[row]! /= best;
  return scores;
}
