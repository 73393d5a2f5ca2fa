import { SYMBOLS_FIELD } from "../../search/fields.js";
import { symbolScores } from "../evidence/symbols.js";
import { withMatchedWords } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** The task's words in the names that the file defines. */
export const symbolWords: Signal = {
  name: "symbol-words",
  measures: {
    title: relative((search) => symbolScores(search).title),
    task: relative((search) => symbolScores(search).task),
  },
  reason: (search, file) =>
    withMatchedWords("defines names with", search, (term) =>
      search.corpus.inField(SYMBOLS_FIELD, term).units.includes(file),
    ),
};
