import type { FileId } from "../../model/files.js";
import { DEFAULT_LIMITS } from "../../model/limits.js";
import { commitsByFile, commitsOf, type Commit } from "../evidence/history.js";
import type { Search } from "../search.js";
import { eachFile, type Signal } from "./signal.js";

/** In commits. */
const RECENT = 600;

function changesOf({ corpus }: Search, file: FileId): Commit[] {
  const commits = commitsOf(corpus);
  return (commitsByFile(corpus).get(file) ?? []).map((commit) => commits[commit]!);
}

function logSum(commits: readonly Commit[], valueOf: (commit: Commit) => number): number {
  return Math.log1p(commits.reduce((sum, commit) => sum + valueOf(commit), 0));
}

/** Work goes on where it has lately been. The less a task says, the more that counts. */
export const activity: Signal = {
  name: "activity",
  measures: {
    lastChange: eachFile((search, file) => {
      const [latest] = changesOf(search, file);
      return latest ? 1 - Math.log1p(latest.age) / Math.log1p(DEFAULT_LIMITS.historyCommits) : 0;
    }),
    recentChanges: eachFile((search, file) => {
      const recency = ({ age, changedCount }: Commit): number =>
        Math.exp(-age / RECENT) / Math.sqrt(changedCount);
      return search.task.brevity * logSum(changesOf(search, file), recency);
    }),
    // Its weight is negative: a file with a long history has commits about everything.
    allChanges: eachFile(
      (search, file) => logSum(changesOf(search, file), ({ changedCount }) => 1 / changedCount) / 4,
    ),
  },
};
