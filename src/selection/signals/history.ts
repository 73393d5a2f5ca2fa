import { commitsOf, inMessages, messageScores, similarCommitScores } from "../evidence/history.js";
import { withMatchedWords } from "./matched-words.js";
import { relative, type Signal } from "./signal.js";

/** Earlier commits that changed the file speak of the same things as the task. */
export const history: Signal = {
  name: "history",
  needsHistory: true,
  measures: {
    title: relative((search) => messageScores(search).title),
    task: relative((search) => messageScores(search).task),
    similarTitle: relative((search) => similarCommitScores(search).title),
    similarTask: relative((search) => similarCommitScores(search).task),
  },
  reason(search, file) {
    const commits = commitsOf(search.corpus);
    return withMatchedWords("changed by commits about", search, (term) =>
      inMessages(search)
        .get(term)!
        .units.some((commit) => commits[commit]!.files.includes(file)),
    );
  },
};
