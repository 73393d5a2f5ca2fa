import type { RepositoryIndex } from "../../src/model/repository-index.js";
import { termsOfText } from "../../src/search/terms.js";
import { corpusOf } from "../../src/selection/corpus.js";
import { strongest } from "../../src/selection/evidence/strongest.js";
import { textScores } from "../../src/selection/evidence/text.js";
import { parseTask } from "../../src/selection/task/task.js";

/** The baseline: every distinct term of the task against whole files, and nothing else. */
export function plainBm25(index: RepositoryIndex, query: string, limit: number): string[] {
  const terms = [...new Set(termsOfText(query))].map((term) => ({
    term,
    title: 0,
    prose: 1,
    code: 0,
  }));
  const corpus = corpusOf([index]);
  const scores = textScores({ corpus, task: { ...parseTask(""), terms } }).task;
  return strongest(scores, limit).map((file) => corpus.pathOf(file));
}
