import type { FileId } from "../../../model/files.js";
import { partCountOf } from "../../terms/terms.js";
import { nameTermsOf, pathRarityOf, pathScores, pathTermsOf } from "../evidence/paths.js";
import type { Search } from "../search.js";
import { weightedTerms, withMatchedWords } from "./matched-words.js";
import { eachFile, relative, type Signal } from "./signal.js";

const SHORTEST_ALIKE = 4;

/** Near 1 when the task has every telling word of the file's name. */
function nameCoverage(search: Search, file: FileId): number {
  const terms = nameTermsOf(search.corpus, file);
  const parts = terms.slice(0, partCountOf(terms.length));
  const weights = weightedTerms(search);
  if (!parts.some((term) => weights.has(term))) return 0;
  let found = 0;
  let total = 0;
  for (const term of parts) {
    const rarity = pathRarityOf(search.corpus, term);
    total += rarity;
    if (weights.has(term)) found += rarity;
  }
  return (found / total) ** 2;
}

/** `rout` and `router` are the stems of one idea. */
function areAlike(left: string, right: string): boolean {
  if (Math.min(left.length, right.length) < SHORTEST_ALIKE) return left === right;
  return left.startsWith(right) || right.startsWith(left);
}

function alikeName({ corpus, task }: Search, file: FileId): number {
  const terms = nameTermsOf(corpus, file);
  const parts = terms.slice(0, partCountOf(terms.length));
  const found = parts.filter((part) =>
    task.terms.some(({ term, title }) => title > 0 && areAlike(part, term)),
  );
  return (found.length / (parts.length || 1)) ** 2;
}

function scopeCoverage({ corpus, task: { scope } }: Search, file: FileId): number {
  if (scope.length === 0) return 0;
  const terms = pathTermsOf(corpus, file);
  return scope.filter((term) => terms.includes(term)).length / scope.length;
}

/** The task's words in the file's path. */
export const pathWords: Signal = {
  name: "path-words",
  measures: {
    path: relative(pathScores),
    name: eachFile(nameCoverage),
    alikeName: eachFile(alikeName),
    scope: eachFile(scopeCoverage),
  },
  reason(search, file) {
    const terms = pathTermsOf(search.corpus, file);
    return withMatchedWords("its path has", search, terms);
  },
};
