import { commitsByFile, inMessages } from "../evidence/history.js";
import { likestCommitScores, messageScores, recentVotes } from "../evidence/history.js";
import { isMain } from "../evidence/main-files.js";
import { withMatchedWords } from "./matched-words.js";
import { relative, type Measure, type Signal } from "./signal.js";

/** A like commit that points at one file says more than several that point at twenty. */
const likestCommit: Measure = (search, files) => {
  const strengths = relative(likestCommitScores)(search, files).map(
    (score) => Math.min(score, 1) ** 3,
  );
  const rivals = strengths.filter((_, row) => isMain(search, files[row]!));
  const crowd = Math.max(
    1,
    rivals.reduce((sum, strength) => sum + strength, 0),
  );
  return strengths.map((strength) => strength / Math.sqrt(crowd));
};

/** Earlier commits that changed the file speak of the same things as the task. */
export const history: Signal = {
  name: "history",
  measures: {
    messages: relative(messageScores),
    likestCommit,
    recentCommits: relative(recentVotes),
  },
  reason(search, file) {
    const commits = new Set(commitsByFile(search.corpus).get(file));
    return withMatchedWords("changed by commits about", search, (term) =>
      inMessages(search)
        .get(term)!
        .units.some((commit) => commits.has(commit)),
    );
  },
};
