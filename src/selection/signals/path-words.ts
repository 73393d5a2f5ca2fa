import { termsOfText } from "../../search/terms.js";
import { pathScores } from "../evidence/paths.js";
import { withMatchedWords } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** The task's words in the file's path. */
export const pathWords: Signal = {
  name: "path-words",
  measures: {
    title: relative((search) => pathScores(search).title),
    task: relative((search) => pathScores(search).task),
  },
  reason(search, file) {
    const terms = termsOfText(search.corpus.pathOf(file).replaceAll("-", "_"));
    return withMatchedWords("its path has", search, (term) => terms.includes(term));
  },
};
