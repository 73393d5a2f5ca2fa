// What a session does, or has done to it, bears on its pushes and its pull requests.
import { type Database, now } from "../../platform/control/database.js";
import { wantJob } from "../../platform/queue/rows.js";
import { inWorkspace, openPullRequests } from "./pull-requests.js";

interface Work {
  readonly id: number;
  readonly workspace_id: number;
  readonly token_id: number;
  readonly pullRequestId: number | null;
}

/** With `isRuling`, also the pull requests of other sessions, which this one's holds may bind. */
export async function reviewPullRequestsOf(
  database: Database,
  work: Work,
  branches: readonly string[],
  isRuling: boolean,
): Promise<void> {
  const ofToken = database
    .selectFrom("sessions")
    .select("id")
    .where("token_id", "=", work.token_id);
  const sessions = isRuling ? ofToken : [work.id];
  const all = await openPullRequests(database)
    .where(inWorkspace(work.workspace_id))
    .where((row) =>
      row.or([
        row("id", "=", work.pullRequestId ?? 0),
        row("session_id", "in", sessions),
        row("found_session_id", "in", sessions),
        row("branch", "in", ["", ...branches]),
      ]),
    )
    .orderBy("id")
    .execute();
  for (const { id } of all) await wantJob(database, { kind: "status", subject: id }, now());
}

/** A push can arrive before the report that says whose branch it is. */
export async function comparePushesTo(
  database: Database,
  workspaceId: number,
  branch: string,
): Promise<void> {
  const pushed = await database
    .selectFrom("branches")
    .innerJoin("repositories", "repositories.id", "branches.repository_id")
    .select("branches.id")
    .where("workspace_id", "=", workspaceId)
    .where("branches.name", "=", branch)
    .where("commit", "is not", null)
    .orderBy("branches.id")
    .execute();
  for (const { id } of pushed) await wantJob(database, { kind: "push", subject: id }, now());
}
