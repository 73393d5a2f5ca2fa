// What the operator's retention deletes. When in doubt, a session stays and only its briefs go.
import { setImmediate } from "node:timers/promises";
import { append } from "../../model/lists.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import { type Database, fromNow, transaction } from "../../platform/control/database.js";
import { loadMission } from "../governance/in-force.js";
import { inWorkspace, openPullRequests } from "../statuses/pull-requests.js";
import { deleteBriefs } from "./frozen-briefs.js";
import { lastOnTask } from "./holds.js";
import { noticesOf } from "./notices.js";
import { branchesNamedBy } from "./rules/work.js";
import { type Session, lockSessions, sessionIn, sessionRows } from "./session.js";

/** Of one transaction, so that requests are answered in between. */
const SESSIONS_AT_ONCE = 25;

export async function applyRetention(database: Database, milliseconds: number): Promise<void> {
  const endedBefore = fromNow(-milliseconds);
  for (const workspace of await database.selectFrom("workspaces").selectAll().execute()) {
    const briefed = sessionRows(database, workspace.id)
      .where("ended_at", "<", endedBefore)
      .where((eb) =>
        eb.exists(
          eb
            .selectFrom("context_snapshots")
            .select("id")
            .whereRef("session_id", "=", "sessions.id"),
        ),
      );
    const ids = await briefed.clearSelect().select("id").execute();
    for await (const batch of batchesOf(ids)) await deleteBriefs(database, batch);
    await deleteSessions(database, workspace, endedBefore);
  }
}

async function* batchesOf(rows: readonly { id: number }[]): AsyncGenerator<number[]> {
  for (let first = 0; first < rows.length; first += SESSIONS_AT_ONCE) {
    yield rows.slice(first, first + SESSIONS_AT_ONCE).map(({ id }) => id);
    await setImmediate();
  }
}

async function deleteSessions(
  outside: Database,
  workspace: Workspace,
  endedBefore: string,
): Promise<void> {
  const candidates = (database: Database): ReturnType<typeof sessionRows> =>
    bindingNobody(database, workspace, endedBefore);
  const locked = (work: (database: Database) => Promise<void>): Promise<void> =>
    transaction(outside, async (database) => {
      await lockSessions(database, workspace.id);
      await work(database);
    });
  const byMission = new Map<number | null, { id: number }[]>();
  for (const row of await candidates(outside).clearSelect().select(["id", "mission_id"]).execute())
    append(byMission, row.mission_id, row);

  for await (const ids of batchesOf(byMission.get(null) ?? [])) {
    await locked(async (database) => {
      const hasOpenPullRequest = await pullRequestTest(database, workspace);
      for (const row of await candidates(database).where("id", "in", ids).execute()) {
        const session = sessionIn(row);
        if (hasOpenPullRequest(session) || (await isWhereTaskGoesOn(database, session))) continue;
        await database.deleteFrom("sessions").where("id", "=", session.id).execute();
      }
    });
  }

  // Evidence, plans and answers count for a whole mission, so its sessions go together.
  for (const mission of [...byMission.keys()].filter((each) => each !== null)) {
    await locked(async (database) => {
      if (!(await loadMission(database, workspace, mission)).isWithdrawn) return;
      const all = database.selectFrom("sessions").select("id").where("mission_id", "=", mission);
      const over = candidates(database).where("mission_id", "=", mission);
      if (
        await all.where("id", "not in", over.clearSelect().select("id")).limit(1).executeTakeFirst()
      )
        return;
      if ((await over.execute()).map(sessionIn).some(await pullRequestTest(database, workspace)))
        return;
      await database.deleteFrom("sessions").where("mission_id", "=", mission).execute();
    });
    await setImmediate();
  }
}

/**
 * Oldest first: those with no stop, rejected or waiting plan, open matter, ruling or standing
 * failure. Their briefs must be gone, since a pack keeps the text of a brief that is not deleted as one.
 */
function bindingNobody(
  database: Database,
  { id }: Workspace,
  endedBefore: string,
): ReturnType<typeof sessionRows> {
  // An open session has yet to be told of the changes that were made since its last call.
  const earliestCall = database
    .selectFrom("sessions")
    .select((eb) => eb.fn.coalesce(eb.fn.min("last_seen_at"), eb.val(endedBefore)).as("at"))
    .where("workspace_id", "=", id)
    .where("ended_at", "is", null);
  return sessionRows(database, id)
    .where("ended_at", "<", endedBefore)
    .where("last_seen_at", "<", earliestCall)
    .where((row) => row.and({ holds_work: 0, plan_waits: 0 }))
    .where((eb) =>
      eb.not(
        eb.or([
          eb.exists(
            eb
              .selectFrom("session_matters")
              .select("id")
              .whereRef("session_id", "=", "sessions.id")
              .where((matter) => matter("status", "!=", "resolved").or("answer", "is not", null)),
          ),
          eb.exists(
            eb
              .selectFrom("session_evidence")
              .select("id")
              .whereRef("session_id", "=", "sessions.id")
              .where("session_evidence.holds_work", "=", 1),
          ),
          eb.exists(
            eb
              .selectFrom("context_snapshots")
              .select("id")
              .whereRef("session_id", "=", "sessions.id"),
          ),
        ]),
      ),
    )
    .orderBy("id");
}

async function pullRequestTest(
  database: Database,
  workspace: Workspace,
): Promise<(session: Session) => boolean> {
  const open = await openPullRequests(database).where(inWorkspace(workspace.id)).execute();
  const ids = new Set<number | null>(open.map(({ id }) => id));
  const authors = new Set(open.flatMap((each) => [each.session_id, each.found_session_id]));
  const branches = new Set(open.map(({ branch }) => branch));
  return (session) =>
    authors.has(session.id) ||
    ids.has(session.pullRequestId) ||
    branchesNamedBy(session).some((branch) => branches.has(branch));
}

/**
 * The next session on a task takes a pause and unread answers from the last one. Were that deleted,
 * they would be lost, or be taken once more from an earlier session that is kept.
 */
async function isWhereTaskGoesOn(database: Database, session: Session): Promise<boolean> {
  const hasUnread = (await noticesOf(database, session.id)).some(
    ({ id, kind }) => id > session.handedThrough && (kind === "decision" || kind === "pause"),
  );
  const handsOn = hasUnread || session.pauseOrStop !== null;
  if (!handsOn && (await lastOnTask(database, session, session.id)) === undefined) return false;
  return (await lastOnTask(database, session))?.id === session.id;
}
