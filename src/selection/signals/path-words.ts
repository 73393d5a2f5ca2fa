import type { FileId } from "../../model/files.js";
import { withoutWhole } from "../../search/terms.js";
import { nameTermsOf, pathRarityOf, pathScores, termsOfPath } from "../evidence/paths.js";
import type { Search } from "../search.js";
import { weightedTerms, withMatchedWords } from "./matched-words.js";
import { eachFile, relative, type Signal } from "./signal.js";

/** Near 1 when the task has every telling word of the file's name. */
function nameCoverage(search: Search, file: FileId): number {
  let found = 0;
  let total = 0;
  for (const term of withoutWhole(nameTermsOf(search.corpus, file))) {
    const rarity = pathRarityOf(search.corpus, term);
    total += rarity;
    if (weightedTerms(search).has(term)) found += rarity;
  }
  return found === 0 ? 0 : (found / total) ** 2;
}

function scopeCoverage({ corpus, task: { scope } }: Search, file: FileId): number {
  if (scope.length === 0) return 0;
  const terms = termsOfPath(corpus, file);
  return scope.filter((term) => terms.includes(term)).length / scope.length;
}

/** The task's words in the file's path. */
export const pathWords: Signal = {
  name: "path-words",
  measures: {
    path: relative(pathScores),
    name: eachFile(nameCoverage),
    scope: eachFile(scopeCoverage),
  },
  reason(search, file) {
    const terms = termsOfPath(search.corpus, file);
    return withMatchedWords("its path has", search, (term) => terms.includes(term));
  },
};
