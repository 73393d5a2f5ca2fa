import type { Database } from "../../platform/control/database.js";
import type { Repository } from "../repositories/repository.js";
import { sessionsOnBranch } from "../sessions/holds.js";
import type { PullRequest } from "../statuses/pull-requests.js";

const SHORTEST_COMMIT = 7;

/**
 * The newest session that was on the pull request's branch and reported one of its commits, which
 * start with the head. Anyone can build on a session's commit in a fork, so there only the head counts.
 */
export async function authorOf(
  database: Database,
  repository: Repository,
  { branch, fork }: PullRequest,
  commits: readonly string[],
): Promise<number | null> {
  if (branch === null) return null;
  const counted = fork === null ? commits : commits.slice(0, 1);
  for (const { id, baseCommit, headCommit } of await sessionsOnBranch(
    database,
    repository.workspace_id,
    branch,
  )) {
    const made = counted.filter((commit) => !baseCommit || !commit.startsWith(baseCommit));
    const isMade = (head: string | null | undefined): boolean =>
      typeof head === "string" &&
      head.length >= SHORTEST_COMMIT &&
      made.some((commit) => commit.startsWith(head));
    if (isMade(headCommit)) return id;
    // It may have gone on to commits that are not pushed yet.
    const reports = await database
      .selectFrom("session_reports")
      .select("content")
      .where("session_id", "=", id)
      .execute();
    if (
      reports.some(({ content }) =>
        isMade((JSON.parse(content) as { head_commit?: string }).head_commit),
      )
    )
      return id;
  }
  return null;
}
