import { remembered } from "../../../../model/remember.js";
import { partCountOf, termsOfName } from "../../../terms/terms.js";
import { weightedTerms, withMatchedWords } from "../../signals/matched-words.js";
import type { Candidate, Pool } from "../pool.js";
import { rarityInPool, termsRead } from "./body.js";
import { shareOfBest, type DefinitionSignal } from "./signal.js";

function scoresOf(
  { candidates }: Pool,
  weights: ReadonlyMap<string, number>,
  nameOf: (candidate: Candidate) => string,
): Float32Array {
  const scores = new Float32Array(candidates.length);
  for (const candidate of candidates) {
    const terms = termsOfName(nameOf(candidate));
    const parts = partCountOf(terms.length);
    let weight = 0;
    let found = 0;
    for (let part = 0; part < parts; part++) {
      const ofPart = weights.get(terms[part]!);
      if (ofPart === undefined) continue;
      weight += ofPart;
      found++;
    }
    if (found > 0) scores[candidate.row] = weight * Math.sqrt(found / parts);
  }
  return shareOfBest(scores);
}

const ownName = ({ definition }: Candidate): string => definition.name;

export const nameScores = remembered((pool: Pool) =>
  scoresOf(pool, weightedTerms(pool.search), ownName),
);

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
  const scores = pool.candidates.map(({ definition }) =>
    termsOfName(definition.name).reduce((sum, term) => sum + (values.get(term) ?? 0), 0),
  );
  return shareOfBest(new Float32Array(scores));
}

/** Its name, or that of its class, is made of the task's words. */
export const nameWords: DefinitionSignal = {
  name: "name-words",
  measures: {
    task: nameScores,
    rareWords,
    class: (pool) =>
      scoresOf(pool, weightedTerms(pool.search), ({ definition }) => definition.parent ?? ""),
  },
  reason({ search }, { definition }) {
    const terms = termsOfName(definition.name);
    return withMatchedWords("its name has", search, terms);
  },
};
