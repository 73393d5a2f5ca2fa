// Whether a question has been answered before, judged by the terms that the two share.
import { tellingTerms } from "../../../engine/selection/task/terms.js";

export interface Topic {
  readonly title: string;
  readonly text: string;
}

const MOST_POINTERS = 3;
/** One shared term is a shared subject, and no more. */
const FEWEST_SHARED = 2;
/** Of the mean of two shares: the question's title in the ruling, and its title in the question. */
const LEAST_LIKENESS = 0.6;

/** Best first. */
export function mayBeSettledBy<Ruling extends Topic>(
  question: Topic,
  rulings: readonly Ruling[],
): Ruling[] {
  const asked = termsOf(question);
  return rulings
    .map((ruling) => {
      const ruled = termsOf(ruling);
      const answered = asked.title.filter((term) => ruled.all.has(term)).length;
      const raised = ruled.title.filter((term) => asked.all.has(term)).length;
      const likeness = (answered / asked.title.length + raised / ruled.title.length) / 2;
      return { ruling, likeness: Math.min(answered, raised) < FEWEST_SHARED ? 0 : likeness };
    })
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((left, right) => right.likeness - left.likeness)
    .slice(0, MOST_POINTERS)
    .map(({ ruling }) => ruling);
}

function termsOf({ title, text }: Topic): { title: string[]; all: Set<string> } {
  const terms = tellingTerms(title);
  return { title: [...new Set(terms)], all: new Set([...terms, ...tellingTerms(text)]) };
}
