import { remembered } from "../../../../model/remember.js";
import { strongest } from "../../evidence/strongest.js";
import { rarityOf, saturationsOf, wholeTask } from "../../evidence/bm25.js";
import { rarityInText } from "../../evidence/text.js";
import { weightedTerms, withMatchedWords } from "../../signals/matched-words.js";
import type { Pool } from "../pool.js";
import { shareOfBest, type DefinitionSignal } from "./signal.js";

/** The weaker terms of a long task would cost time and change little. */
const MOST_TERMS = 48;
const RANKED_IN_FILE = 50;

export const termsRead = remembered(({ search }: Pool) =>
  [...weightedTerms(search).keys()].slice(0, MOST_TERMS),
);

/** A word that fills the best files led to them, and tells none of their definitions apart. */
export function rarityInPool(pool: Pool, term: string): number {
  const among = pool.candidates.length;
  return rarityOf(Math.min(pool.occurrencesOf(term).chunks, among), among);
}

function bm25With(
  pool: Pool,
  k1: number,
  b: number,
  rarityOfTerm: (term: string) => number,
): Float32Array {
  const lengths = new Int32Array(pool.candidates.map(({ lines }) => lines));
  const saturations = saturationsOf(lengths, k1, b);
  const weights = wholeTask(pool.search.task);
  const scores = new Float32Array(lengths.length);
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

export const bodyScores = remembered((pool: Pool) =>
  bm25With(pool, 1.2, 0.5, (term) =>
    Math.sqrt(rarityInText(pool.search, term) * rarityInPool(pool, term)),
  ),
);

function eachFileApart(
  pool: Pool,
  scores: Float32Array,
  rescore: (ofFile: Float32Array) => Float32Array,
): Float32Array {
  const rescored = new Float32Array(scores.length);
  pool.files.forEach((_, place) => {
    const first = pool.firstRows[place]!;
    rescored.set(rescore(scores.subarray(first, pool.firstRows[place + 1])), first);
  });
  return rescored;
}

export const withinFile = remembered((pool: Pool) =>
  eachFileApart(pool, bodyScores(pool), shareOfBest),
);

/** Here a word that few definitions have, and that this one repeats, outweighs all others. */
function rareWords(pool: Pool): Float32Array {
  return eachFileApart(
    pool,
    bm25With(pool, 3, 0.8, (term) => rarityInPool(pool, term) ** 2),
    shareOfBest,
  );
}

function byRank(scores: Float32Array): Float32Array {
  const values = new Float32Array(scores.length);
  strongest(scores, RANKED_IN_FILE).forEach((row, rank) => (values[row] = 1 / Math.sqrt(1 + rank)));
  return values;
}

function titleWords(pool: Pool): Float32Array {
  const scores = new Float32Array(pool.candidates.length);
  for (const { term } of pool.search.task.terms.filter(({ title }) => title > 0)) {
    const { presence } = pool.occurrencesOf(term);
    const rarity = rarityInPool(pool, term);
    for (let row = 0; row < scores.length; row++) scores[row]! += rarity * presence[row]!;
  }
  return shareOfBest(scores);
}

/** The task's words in its lines. */
export const body: DefinitionSignal = {
  name: "body",
  measures: {
    words: bodyScores,
    rankInFile: (pool) => eachFileApart(pool, bodyScores(pool), byRank),
    rareWords,
    titleWords,
  },
  reason(pool, { row }) {
    const having = (least: number): string[] =>
      termsRead(pool).filter((term) => pool.occurrencesOf(term).presence[row]! >= least);
    return (
      withMatchedWords("mentions", pool.search, having(1)) ??
      withMatchedWords("in a passage with", pool.search, having(Number.EPSILON))
    );
  },
};
