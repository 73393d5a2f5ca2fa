import { once } from "../../../../model/remember.js";
import { partCountOf, termsOfName } from "../../../terms/terms.js";
import { weightedTerms, withMatchedWords } from "../../signals/matched-words.js";
import type { Pool } from "../pool.js";
import { rarityInPool, termsRead } from "./body.js";
import { shareOfBest, type DefinitionSignal } from "./signal.js";

function classWords({ search, candidates }: Pool): Float32Array {
  const weights = weightedTerms(search);
  const scoreOf = once((name: string): number => {
    const terms = termsOfName(name);
    const parts = terms.slice(0, partCountOf(terms.length));
    const found = parts.flatMap((term) => weights.get(term) ?? []);
    const weight = found.reduce((sum, each) => sum + each, 0);
    return weight && weight * Math.sqrt(found.length / parts.length);
  });
  const scores = candidates.map(({ definition }) => scoreOf(definition.parent ?? ""));
  return shareOfBest(new Float32Array(scores));
}

function sumsOver({ candidates }: Pool, values: ReadonlyMap<string, number>): Float32Array {
  const sums = new Float32Array(candidates.length);
  for (const { terms, row } of candidates) {
    for (const term of terms) sums[row]! += values.get(term) ?? 0;
  }
  return sums;
}

/** How much of its name the title has. */
function titleWords(pool: Pool): Float32Array {
  const inTitle = new Map(pool.search.task.terms.map(({ term, title }) => [term, title]));
  return sumsOver(pool, inTitle).map((sum, row) => sum && sum / pool.candidates[row]!.terms.length);
}

/** A word counts by how few of the pool's definitions have it. */
function rareWords(pool: Pool): Float32Array {
  const weights = weightedTerms(pool.search);
  const heaviest = Math.max(1, ...weights.values());
  const values = new Map(
    termsRead(pool).map((term) => [
      term,
      rarityInPool(pool, term) * Math.sqrt(weights.get(term)! / heaviest),
    ]),
  );
  return shareOfBest(sumsOver(pool, values));
}

/** Its name, or that of its class, is made of the task's words. */
export const nameWords: DefinitionSignal = {
  name: "name-words",
  measures: { title: titleWords, rareWords, class: classWords },
  reason: ({ search }, { terms }) => withMatchedWords("its name has", search, terms),
};
