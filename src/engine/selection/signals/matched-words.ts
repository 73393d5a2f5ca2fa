import { remembered } from "../../../model/remember.js";
import { termsOfName, termsOfText, wordsOf } from "../../terms/terms.js";
import { wholeTask } from "../evidence/bm25.js";
import { rarityInText, textEvidence } from "../evidence/text.js";
import type { Search } from "../search.js";

const MOST_WORDS = 3;
const MOST_CHARACTERS_READ = 10_000;

/** The task's terms, the most telling first, each with its weight. */
export const weightedTerms = remembered((search: Search): Map<string, number> => {
  const weighted = [...wholeTask(search.task)].map(([term, weight]): [string, number] => [
    term,
    weight * rarityInText(search, term),
  ]);
  return new Map(weighted.sort((left, right) => right[1] - left[1]));
});

/** A term is a stem, so a reason shows the word of the task that gave it. */
function spellingsOf({ task }: Search): Map<string, string> {
  const text = task.lines.map((line) => line.text).join(" ");
  const spelled = new Map<string, string>();
  for (const word of new Set(wordsOf(text.slice(0, MOST_CHARACTERS_READ)))) {
    const parts = word.split(/_|(?<=\p{Ll})(?=\p{Lu})/u);
    for (const term of termsOfName(word)) {
      if (spelled.has(term)) continue;
      spelled.set(term, parts.find((part) => termsOfName(part).includes(term)) ?? word);
    }
  }
  for (const { term, spelling } of task.terms) if (spelling) spelled.set(term, spelling);
  return spelled;
}

/** They may tip a ranking, and they tell a reader nothing. */
const FILLER = new Set(
  termsOfText(`able across add ago all almost along already another anymore around away back bad
  best better big case come correct correctly different down else end enough example far fine first
  give go goes going good great happen help idea incorrect incorrectly instead keep last later least
  less let little long lot mean never new next nice nothing often old possible properly put right
  say second set show simple simply small sometimes soon start take tell three time together twice
  two unexpected whole wrong`),
);

/** A word that stands alone is evidence when it has this share of the task's heaviest word. */
const LEAST_SHARE_ALONE = 0.5;
/** The rarity of a word that half of the source has, such as a keyword of its language. */
const COMMON_RARITY = Math.LN2;
/** Among fewer files, a word that half of them have may be the topic. */
const MANY_FILES = 50;

interface ShownWord {
  readonly rank: number;
  readonly word: string;
  readonly lowerCase: string;
  /** It is evidence with no other word beside it. */
  readonly tellsAlone: boolean;
}

/** By term, the words that a reason may give. */
const worthShowing = remembered((search: Search): Map<string, ShownWord> => {
  const terms = [...weightedTerms(search)].filter(
    ([term]) =>
      !(FILLER.has(term) && search.task.terms.length > 1) && !commonTerms(search).has(term),
  );
  const heaviest = terms.find(([term]) => isInCode(search, term))?.[1] ?? 0;
  // A short or long form of one of the task's words.
  const forms = search.task.terms.filter(({ spelling }) => spelling !== undefined);
  const spelled = spellingsOf(search);
  return new Map(
    terms.map(([term, weight], rank) => {
      const word = spelled.get(term) ?? term;
      const tellsAlone =
        weight >= heaviest * LEAST_SHARE_ALONE || forms.some((form) => form.term === term);
      return [term, { rank, word, lowerCase: word.toLowerCase(), tellsAlone }];
    }),
  );
});

/** A phrase such as `its path has "refund", "order"`, or nothing when it `had` no telling term. */
export function withMatchedWords(
  lead: string,
  search: Search,
  had: readonly string[],
): string | undefined {
  const byTerm = worthShowing(search);
  const matched = had.map((term) => byTerm.get(term)).filter((each) => each !== undefined);
  const shown: ShownWord[] = [];
  for (const each of matched.sort((left, right) => left.rank - right.rank)) {
    if (!shown.some(({ lowerCase }) => lowerCase.includes(each.lowerCase))) shown.push(each);
    if (shown.length === MOST_WORDS) break;
  }
  const isTelling = shown.length > 1 || shown[0]?.tellsAlone;
  return isTelling ? `${lead} ${shown.map(({ word }) => `"${word}"`).join(", ")}` : undefined;
}

/** They are no evidence either, unless the task has nothing better. */
const commonTerms = remembered((search: Search): Set<string> => {
  const inCode = [...weightedTerms(search).keys()].filter((term) => isInCode(search, term));
  const common = inCode.filter((term) => rarityInText(search, term) < COMMON_RARITY);
  const hasBetter = search.corpus.files.length >= MANY_FILES && common.length < inCode.length;
  return new Set(hasBetter ? common : []);
});

function isInCode(search: Search, term: string): boolean {
  return textEvidence(search).spreads.get(term)!.chunks > 0;
}
