import type { FileId } from "../../../model/files.js";
import { remembered } from "../../../model/remember.js";
import { byDefinedKey } from "../../terms/fields.js";
import { partCountOf } from "../../terms/terms.js";
import { isMain } from "../evidence/main-files.js";
import type { Search } from "../search.js";
import { roughScores } from "../shortlist.js";
import { weightedTerms } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** Only the likeliest files have their names read. */
const FILES_READ = 60;

const weightsByKey = remembered((search: Search) => byDefinedKey(weightedTerms(search)));

function bestDefinition(search: Search, file: FileId): { position: number; score: number } {
  const weights = weightsByKey(search);
  const place = search.corpus.locate(file);
  const keys = place.index.words.definedKeys(place.file);
  const best = { position: -1, score: 0 };
  for (let position = 0, at = 0; at < keys.length; position++, at += keys[at]! + 1) {
    const parts = partCountOf(keys[at]!);
    let weight = 0;
    let found = 0;
    for (let part = 1; part <= parts; part++) {
      const ofPart = weights.get(keys[at + part]!);
      if (ofPart === undefined) continue;
      weight += ofPart;
      found++;
    }
    const score = (weight * found) / parts;
    if (score > best.score) Object.assign(best, { position, score });
  }
  return best;
}

/** The file has a definition whose name is made of the task's words. */
export const definition: Signal = {
  name: "definition",
  measures: {
    best: relative((search) => {
      const scores = new Float32Array(search.corpus.files.length);
      const likeliest = roughScores(search).best(FILES_READ, (file) => isMain(search, file));
      for (const file of likeliest) scores[file] = bestDefinition(search, file).score;
      return scores;
    }),
  },
  reason(search, file) {
    const { position, score } = bestDefinition(search, file);
    if (score === 0) return undefined;
    const place = search.corpus.locate(file);
    return `defines \`${place.index.definitions(place.file)[position]!.name}\``;
  },
};
