import type { Branch } from "./branches.js";
import type { Repository } from "./repository.js";

const SHORT_COMMIT = 7;

export const NO_REPOSITORY =
  "No repository is connected to this workspace, so nothing here is grounded in real code.";

function short(commit: string | null): string {
  return commit?.slice(0, SHORT_COMMIT) ?? "no commit";
}

export function notIndexed(name: string, row: Branch | undefined): string[] {
  const failure = row?.error ? [`Indexing ${name} failed. ${row.error}`] : [];
  return [`${name} has not been indexed yet.`, ...failure];
}

export function otherBranch(
  repository: Repository,
  asked: string,
  row: Branch | undefined,
): string {
  const fallback = ["its default branch", repository.default_branch].filter(Boolean).join(", ");
  const outlook = row?.error ?? (row && "The branch is being indexed.");
  const answer = `${repository.name} has no index of branch ${asked}, so this answer comes from ${fallback}.`;
  return outlook ? `${answer} ${outlook}` : answer;
}

/** A remote that cannot be read marks only the default branch, but leaves every branch in doubt. */
export function staleness(
  name: string,
  branch: string | null,
  row: Branch,
  error: string | null | undefined,
): string[] {
  const basis = `this answer rests on ${short(row.commit)}`;
  if (error) {
    return [`The last run to index ${name} failed, so it may be behind: ${basis}. ${error}`];
  }
  if (row.tip === null || row.tip === row.commit) return [];
  return [
    `The index of ${name} is behind: ${branch ?? "its tip"} is at ${short(row.tip)}, and ${basis}.`,
  ];
}
