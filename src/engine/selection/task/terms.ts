import { termsOfText, termsOfWord, wordsOf } from "../../terms/terms.js";
import { withoutInstruction } from "./instruction.js";
import type { TaskLine, TaskPart } from "./lines.js";

/** A search term, and its weight in each part of the task. */
export type TaskTerm = {
  readonly term: string;
  /** As the repository writes it, for a term that the task itself lacks. */
  readonly spelling?: string;
} & Record<TaskPart, number>;

const MOST_TERMS = 120;

const STOP_TERMS = new Set(
  termsOfText(`about above actually after again also although always am any anyone anything
  appears because been before being below between both but can cannot could currently did didn do
  does doesn doing don each either etc even ever every expect expected few following from further
  get gets getting got had has have having he hello her here hi him his how however into isn issue
  its itself just know like ll look looks make makes many may maybe me might more most much must my
  need needs no nor not now off once one only other our out over own per please probably problem quite
  rather re really same see seem seems shall she should shouldn since so some something still such
  sure than thank thanks their them then there these they thing think those though through thus
  too try trying under until up upon us use used using ve very via want wasn way we well were what
  when where whether which while who whose why will within without won work works would yet you your
  bug fix fixes fixed feat chore`),
);

/** The terms of a text that tell what it is about. */
export function tellingTerms(text: string): string[] {
  return termsOfText(text).filter((term) => !STOP_TERMS.has(term));
}

/** Repeating a word adds less each time. A very long task keeps its heaviest terms. */
export function termsOfTask(lines: readonly TaskLine[]): TaskTerm[] {
  const subject = lines.map(({ part, text }) => ({
    part,
    text: part === "title" ? withoutInstruction(text) : text,
  }));
  const telling = countTerms(subject).filter(({ term }) => !STOP_TERMS.has(term));
  return (telling.length > 0 ? telling : countTerms(lines))
    .map(({ term, title, prose, code }) => ({
      term,
      title: Math.min(title, 1),
      prose: Math.log2(1 + prose),
      code: Math.log2(1 + code),
    }))
    .sort((left, right) => priorityOf(right) - priorityOf(left))
    .slice(0, MOST_TERMS);
}

/** The distinct terms that say what a text is about. */
export function subjectTermsOf(text: string): string[] {
  return [...new Set(termsOfText(text))].filter((term) => !STOP_TERMS.has(term));
}

/** Long terms are mostly whole identifiers, which say more than any common word. */
function priorityOf({ term, title, prose, code }: TaskTerm): number {
  return 100 * title + Math.min(2 * prose + code, 6) + Math.min(term.length, 16) / 2;
}

function countTerms(lines: readonly TaskLine[]): TaskTerm[] {
  const termsByWord = new Map<string, string[]>();
  const counts = new Map<string, TaskTerm>();
  for (const { part, text } of lines) {
    for (const word of wordsOf(text)) {
      if (!termsByWord.has(word)) termsByWord.set(word, termsOfWord(word));
      for (const term of termsByWord.get(word)!) {
        if (!counts.has(term)) counts.set(term, { term, title: 0, prose: 0, code: 0 });
        counts.get(term)![part]++;
      }
    }
  }
  return [...counts.values()];
}
