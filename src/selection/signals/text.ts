import { occurrences, passageScores, textScores } from "../evidence/text.js";
import { withMatchedWords } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** The task's words in the file: anywhere, and together in one definition-sized passage. */
export const text: Signal = {
  name: "text",
  measures: {
    title: relative((search) => textScores(search).title),
    task: relative((search) => textScores(search).task),
    passageTitle: relative((search) => passageScores(search).title),
    passageTask: relative((search) => passageScores(search).task),
  },
  reason: (search, file) =>
    withMatchedWords("mentions", search, (term) =>
      occurrences(search).get(term)!.inFiles.units.includes(file),
    ),
};
