import type { FileId } from "../../model/files.js";
import { termsOfText, withoutWhole } from "../../search/terms.js";
import type { Corpus } from "../corpus.js";
import { isMain } from "../evidence/main-files.js";
import { strongest } from "../evidence/strongest.js";
import { rememberedByFile } from "../remember.js";
import type { Search } from "../search.js";
import { roughScores } from "../shortlist.js";
import { weightedTerms } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** Outlines are costly to load, so only the likeliest files have theirs read. */
const FILES_READ = 60;

interface SplitName {
  readonly name: string;
  readonly parts: readonly string[];
}

const namesOf = rememberedByFile((corpus: Corpus, file): SplitName[] => {
  const place = corpus.locate(file);
  const names = new Set(place.index.definitions(place.file).map(({ name }) => name));
  return [...names].map((name) => ({ name, parts: withoutWhole(termsOfText(name)) }));
});

function bestDefinition(search: Search, file: FileId): { name?: string; score: number } {
  const weights = weightedTerms(search);
  let best: { name?: string; score: number } = { score: 0 };
  for (const { name, parts } of namesOf(search.corpus, file)) {
    let weight = 0;
    let found = 0;
    for (const part of parts) {
      const ofPart = weights.get(part);
      if (ofPart === undefined) continue;
      weight += ofPart;
      found++;
    }
    const score = (weight * found) / parts.length;
    if (score > best.score) best = { name, score };
  }
  return best;
}

/** The file has a definition whose name is made of the task's words. */
export const definition: Signal = {
  name: "definition",
  measures: {
    best: relative((search) => {
      const scores = new Float32Array(search.corpus.files.length);
      const likeliest = strongest(roughScores(search), FILES_READ, (file) => isMain(search, file));
      for (const file of likeliest) scores[file] = bestDefinition(search, file).score;
      return scores;
    }),
  },
  reason(search, file) {
    const { name } = bestDefinition(search, file);
    return name && `defines \`${name}\``;
  },
};
