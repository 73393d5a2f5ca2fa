import type { Corpus } from "./corpus.js";
import { withAbbreviations } from "./evidence/abbreviations.js";
import { parseTask, type Task } from "./task/task.js";

/** One task put to one corpus. Evidence is computed on first use and remembered by this object. */
export interface Search {
  readonly corpus: Corpus;
  readonly task: Task;
  /** A term that so many chunks have is scored only where it can matter. No answer depends on it. */
  readonly commonFrom: number;
}

/** Fewer postings are scored faster than they are skipped. */
const FEWEST_COMMON = 10_000;
const COMMON_SHARE = 1 / 12;

export function searchFor(corpus: Corpus, text: string): Search {
  const commonFrom = Math.max(FEWEST_COMMON, corpus.chunkLengths.length * COMMON_SHARE);
  return { corpus, task: withAbbreviations(corpus, parseTask(text)), commonFrom };
}
