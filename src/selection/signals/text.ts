import { fileScores, occurrences, rareWordScores } from "../evidence/text.js";
import { compoundScores, passageScores, titlePassageScores } from "../evidence/text.js";
import { withMatchedWords } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** The task's words in the file: anywhere, and together in one definition-sized passage. */
export const text: Signal = {
  name: "text",
  measures: {
    file: relative(fileScores),
    rareWords: relative(rareWordScores),
    passage: relative(passageScores),
    titlePassage: relative(titlePassageScores),
    compounds: relative(compoundScores),
  },
  reason: (search, file) =>
    withMatchedWords("mentions", search, (term) =>
      occurrences(search).get(term)!.inFiles.units.includes(file),
    ),
};
