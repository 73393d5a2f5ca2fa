import { clipped } from "../../../model/wording.js";
import { termsOfText } from "../../terms/terms.js";
import {
  similarCommits,
  likestCommitScores,
  messageScores,
  recentVotes,
} from "../evidence/history.js";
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

const LONGEST_SUBJECT = 60;

/** Earlier commits that changed the file speak of the same things as the task. */
export const history: Signal = {
  name: "history",
  measures: {
    messages: relative(messageScores),
    likestCommit,
    recentCommits: relative(recentVotes),
  },
  reason(search, file) {
    const { members } = search.corpus;
    const likest = similarCommits(search).find(({ files }) => files.includes(file));
    if (likest === undefined) return undefined;
    const { index } = members.findLast(({ firstCommit }) => firstCommit <= likest.commit)!;
    const subject = clipped(index.history.subject(likest.age), LONGEST_SUBJECT);
    // The likeness may lie in the rest of the message, which is not kept.
    const terms = termsOfText(subject);
    const isTelling = withMatchedWords("", search, terms) !== undefined;
    return isTelling ? `changed by the commit "${subject}"` : undefined;
  },
};
