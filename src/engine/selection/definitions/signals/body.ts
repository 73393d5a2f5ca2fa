import { remembered } from "../../../../model/remember.js";
import { rarityOf, saturationsOf, wholeTask } from "../../evidence/bm25.js";
import { rarityInText } from "../../evidence/text.js";
import { weightedTerms, withMatchedWords } from "../../signals/matched-words.js";
import type { Pool } from "../pool.js";
import { shareOfBest, type DefinitionSignal } from "./signal.js";

/** The weaker terms of a long task would cost time and change little. */
const MOST_TERMS = 48;

export const termsRead = remembered(({ search }: Pool) =>
  [...weightedTerms(search).keys()].slice(0, MOST_TERMS),
);

/** A word that fills the best files led to them, and tells none of their definitions apart. */
export function rarityInPool(pool: Pool, term: string): number {
  const among = pool.candidates.length;
  return rarityOf(Math.min(pool.occurrencesOf(term).chunks, among), among);
}

const lengthsIn = remembered(
  ({ candidates }: Pool) => new Int32Array(candidates.map(({ lines }) => lines)),
);

function bm25With(
  pool: Pool,
  k1: number,
  b: number,
  rarityOfTerm: (term: string) => number,
): Float32Array {
  const saturations = saturationsOf(lengthsIn(pool), k1, b);
  const weights = wholeTask(pool.search.task);
  const scores = new Float32Array(saturations.length);
  for (const term of termsRead(pool)) {
    const { counts } = pool.occurrencesOf(term);
    const most = weights.get(term)! * rarityOfTerm(term);
    for (let row = 0; row < scores.length; row++) {
      if (counts[row]! > 0)
        scores[row]! += (most * counts[row]!) / (counts[row]! + saturations[row]!);
    }
  }
  return shareOfBest(scores);
}

function words(pool: Pool): Float32Array {
  return bm25With(pool, 1.2, 0.5, (term) =>
    Math.sqrt(rarityInText(pool.search, term) * rarityInPool(pool, term)),
  );
}

/** Here a word that few definitions have, and that this one repeats, outweighs all others. */
function rareWords(pool: Pool): Float32Array {
  const scores = bm25With(pool, 3, 0.8, (term) => rarityInPool(pool, term) ** 2);
  const { files, firstRows } = pool;
  files.forEach((_, place) => shareOfBest(scores.subarray(firstRows[place], firstRows[place + 1])));
  return scores;
}

/** Each counts by how few definitions of the same file have it. */
function titleWords(pool: Pool): Float32Array {
  const { search, files, firstRows } = pool;
  const saturations = saturationsOf(lengthsIn(pool), 1.2, 0.5);
  const scores = new Float32Array(saturations.length);
  for (const { term, title } of search.task.terms.filter(({ title }) => title > 0)) {
    const { counts, presence } = pool.occurrencesOf(term);
    const weight = title * rarityInText(search, term);
    for (let place = 0; place < files.length; place++) {
      const first = firstRows[place]!;
      const end = firstRows[place + 1]!;
      let having = 0;
      for (let row = first; row < end; row++) having += presence[row]!;
      if (having === 0) continue;
      const most = weight * rarityOf(having, end - first);
      for (let row = first; row < end; row++) {
        if (counts[row]! > 0)
          scores[row]! += (most * counts[row]!) / (counts[row]! + saturations[row]!);
      }
    }
  }
  return scores.map((score) => Math.sqrt(score) / 4);
}

/** The task's words in its lines. */
export const body: DefinitionSignal = {
  name: "body",
  measures: { words, rareWords, titleWords },
  reason(pool, { row }) {
    const having = (least: number): string[] =>
      termsRead(pool).filter((term) => pool.occurrencesOf(term).presence[row]! >= least);
    return (
      withMatchedWords("mentions", pool.search, having(1)) ??
      withMatchedWords("in a passage with", pool.search, having(Number.EPSILON))
    );
  },
};
