import { readRedacted } from "../../../src/engine/indexing/read-redacted.js";
import { folded } from "../../../src/workspace/brain/fold.js";
import type { Proposal } from "../../../src/workspace/brain/proposal.js";
import { findingsOf } from "../../../src/workspace/brain/propose.js";
import { Survey } from "../../../src/workspace/brain/survey.js";
import { indexOf, inlineSource, type Commits, type Contents } from "../../support/indexes.js";

export const json = (value: unknown) => JSON.stringify(value, undefined, 2);

export async function findingsIn(contents: Contents, commits: Commits = []) {
  const index = await indexOf(contents, { commits });
  return findingsOf(
    new Survey(index, (paths) => readRedacted(inlineSource(contents), index, paths)),
  );
}

export async function proposalsOf(contents: Contents, commits?: Commits) {
  return folded(await findingsIn(contents, commits));
}

export const claimOf = ({ text, evidence }: Proposal) =>
  `${text} @ ${evidence.map(({ path, line }) => `${path}:${line}`).join(" ")}`;

/** Of one part or category, if one is given. */
export async function claimsOf(contents: Contents, topic?: string, commits?: Commits) {
  return (await proposalsOf(contents, commits))
    .filter(({ part, category }) => topic === undefined || topic === part || topic === category)
    .map(claimOf);
}
