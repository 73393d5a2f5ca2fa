import type { FileId } from "../../../model/files.js";
import { remembered, rememberedByFile } from "../../../model/remember.js";
import { SYMBOLS_FIELD } from "../../terms/fields.js";
import { PATH_FIELD } from "../../terms/path-terms.js";
import { stem } from "../../terms/stem.js";
import { type Corpus, ownSource } from "../corpus.js";
import type { Task } from "../task/task.js";
import { append } from "../../../model/lists.js";

/** A longer task has words enough of its own. */
const MOST_TASK_TERMS = 8;
const SHORTEST = 4;
/** `author` is no long form of `auth`, and `authoriz` is. */
const FEWEST_CUT = 3;
const MOST_FORMS = 3;
/** The index holds hashes, so long forms are found by reading the names that files define. */
const MOST_FILES_READ = 150;
const LONG_WORD = /[A-Za-z][a-z]{6,}|[A-Z]{7,}(?![a-z])/g;

/** By term, the word that gave it. */
const wordsDefinedIn = rememberedByFile((corpus: Corpus, file): Map<string, string> => {
  const place = corpus.locate(file);
  const names = place.index.definitions(place.file).map(({ name }) => name);
  const words = new Set(names.join(" ").match(LONG_WORD));
  return new Map(Array.from(words, (word) => [stem(word.toLowerCase()), word.toLowerCase()]));
}, 10 * MOST_FILES_READ);

/** Null where they are too many to read. */
const fewSourceFiles = remembered((corpus: Corpus): FileId[] | null => {
  const isSource = ownSource(corpus);
  const files: FileId[] = [];
  for (let file = 0; file < isSource.length; file++) {
    if (isSource[file] === 1 && files.push(file) > MOST_FILES_READ) return null;
  }
  return files;
});

function isInNames(corpus: Corpus, term: string): boolean {
  return (
    corpus.inField(SYMBOLS_FIELD, term).units.length > 0 ||
    corpus.inPaths(PATH_FIELD, term).units.length > 0
  );
}

/** `background` is two words, and `back` does not stand for it. */
function abbreviates(corpus: Corpus, short: string, long: string): boolean {
  if (!long.startsWith(short) || long.length - short.length < FEWEST_CUT) return false;
  return !isInNames(corpus, long.slice(short.length));
}

type Form = [term: string, spelling: string];

function shortFormsOf(corpus: Corpus, term: string): Form[] {
  return Array.from(term, (_, length) => term.slice(0, length))
    .slice(SHORTEST)
    .filter((short) => isInNames(corpus, short) && abbreviates(corpus, short, term))
    .map((short) => [short, short]);
}

/** In a large repository, only the files that name something by the short form are read. */
function longFormsOf(corpus: Corpus, term: string): Form[] {
  if (term.length < SHORTEST) return [];
  const files =
    fewSourceFiles(corpus) ??
    corpus
      .inField(SYMBOLS_FIELD, term)
      .units.toSorted()
      .slice(0, MOST_FILES_READ / 5);
  const spellings = new Map<string, string[]>();
  for (const file of files) {
    for (const [long, word] of wordsDefinedIn(corpus, file)) {
      if (long.startsWith(term)) append(spellings, long, word);
    }
  }
  return [...spellings]
    .filter(([long]) => abbreviates(corpus, term, long))
    .sort((left, right) => right[1].length - left[1].length)
    .map(([long, words]) => [long, words[0]!]);
}

/** Adds the repository's own short and long forms of a short task's words: auth, authenticate. */
export function withAbbreviations(corpus: Corpus, task: Task): Task {
  if (task.terms.length > MOST_TASK_TERMS) return task;
  // A question is its title, so there a form stands in the title, at half the weight.
  const weights = task.isLookup ? { title: 0.5, prose: 0 } : { title: 0, prose: 1 };
  const terms = new Map(task.terms.map((each) => [each.term, each]));
  for (const own of task.terms) {
    const forms = [...shortFormsOf(corpus, own.term), ...longFormsOf(corpus, own.term)];
    for (const [term, spelling] of forms.slice(0, MOST_FORMS)) {
      if (!terms.has(term)) terms.set(term, { term, ...weights, code: 0, spelling });
    }
  }
  return { ...task, terms: [...terms.values()] };
}
