import { listAt } from "../../../model/lists.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

const STYLES: readonly (readonly [RegExp, string])[] = [
  [
    /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert|release)(?:\([^()]{1,60}\))?!?: /,
    "Commit messages follow Conventional Commits",
  ],
  [/^\[?[A-Z][A-Z\d]{1,9}-\d+\b/, "Commit subjects start with the key of a ticket"],
  [/^[\w./,-]{1,40}: \S/, "Commit subjects start with the area that they change and a colon"],
];

const RECENT_COMMITS = 200;
const FEWEST_COMMITS = 5;
const MAJORITY = 0.7;

/** From recent history. The evidence is a file that a conforming commit changed, with its subject. */
export function detectCommitStyle({ index }: Survey): Promise<Proposal[]> {
  const { history, files, commit } = index;
  const recent = Array.from(
    { length: Math.min(history.length, RECENT_COMMITS) },
    (_, at) => at,
  ).filter((at) => history.changedCounts[at]! > 0);
  for (const [pattern, text] of recent.length < FEWEST_COMMITS ? [] : STYLES) {
    const conforming = recent.filter((at) => pattern.test(history.subject(at)));
    const example = conforming.find((at) => listAt(history.changedFiles, at).length > 0);
    if (conforming.length < recent.length * MAJORITY || example === undefined) continue;
    const { path } = files[listAt(history.changedFiles, example)[0]!]!;
    const evidence = [{ path, line: 1, commit, quote: `changed by: ${history.subject(example)}` }];
    return Promise.resolve([
      {
        key: "commit style",
        part: "standards",
        category: "Commits",
        usefulness: "convention",
        text,
        evidence,
      },
    ]);
  }
  return Promise.resolve([]);
}
