import { OWN_RESULTS, type ShortLived } from "../../model/remember.js";
import type { Corpus } from "./corpus.js";
import { withAbbreviations } from "./evidence/abbreviations.js";
import { parseTask, type Task } from "./task/task.js";

/** One task put to one corpus. Evidence is computed on first use and remembered by this object. */
export interface Search extends ShortLived {
  readonly corpus: Corpus;
  readonly task: Task;
  /** A term that so many chunks have is scored only where it can matter. No answer depends on it. */
  readonly commonFrom: number;
}

/** Fewer postings are scored faster than they are skipped. */
const FEWEST_COMMON = 10_000;
/**
 * Of the chunks. In a long task at 100,000 files, such terms have 58% of the postings, and leave
 * 1,300 files to settle. At a fifth they have 71% and leave 6,000, and at a twelfth they leave all.
 */
const COMMON_SHARE = 1 / 3;
/** In a shorter task, the other terms say too little to rule a file out. */
const FEWEST_TERMS = 20;

export function searchFor(corpus: Corpus, text: string): Search {
  const task = withAbbreviations(corpus, parseTask(text));
  const common = Math.max(FEWEST_COMMON, corpus.chunkLengths.length * COMMON_SHARE);
  const commonFrom = task.terms.length < FEWEST_TERMS ? Infinity : common;
  return { corpus, task, commonFrom, [OWN_RESULTS]: new Map() };
}
