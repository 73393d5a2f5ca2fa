import { DEFAULT_LIMITS } from "../../model/limits.js";
import type { Corpus } from "../corpus.js";
import { commitsByFile, commitsOf, type Commit } from "../evidence/history.js";
import { rememberedByFile } from "../remember.js";
import { eachFile, type Signal } from "./signal.js";

/** In commits. */
const RECENT = 600;

const activityOf = rememberedByFile((corpus: Corpus, file) => {
  const commits = commitsOf(corpus);
  const changes = (commitsByFile(corpus).get(file) ?? []).map((commit) => commits[commit]!);
  const logSum = (valueOf: (commit: Commit) => number): number =>
    Math.log1p(changes.reduce((sum, commit) => sum + valueOf(commit), 0));
  const [latest] = changes;
  return {
    last: latest ? 1 - Math.log1p(latest.age) / Math.log1p(DEFAULT_LIMITS.historyCommits) : 0,
    recent: logSum(({ age, changedCount }) => Math.exp(-age / RECENT) / Math.sqrt(changedCount)),
    all: logSum(({ changedCount }) => 1 / changedCount) / 4,
  };
});

/** Work goes on where it has lately been. The less a task says, the more that counts. */
export const activity: Signal = {
  name: "activity",
  measures: {
    lastChange: eachFile(({ corpus }, file) => activityOf(corpus, file).last),
    recentChanges: eachFile(
      ({ corpus, task }, file) => task.brevity * activityOf(corpus, file).recent,
    ),
    // Its weight is negative: a file with a long history has commits about everything.
    allChanges: eachFile(({ corpus }, file) => activityOf(corpus, file).all),
  },
};
