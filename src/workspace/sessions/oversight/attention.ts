import { compareText } from "../../../model/paths.js";
import { once } from "../../../model/remember.js";
import { quote } from "../../../model/wording.js";
import type { Workspace } from "../../../platform/access/workspaces.js";
import type { Database } from "../../../platform/control/database.js";
import type { Matter } from "../../../protocol/sessions/matters.js";
import { type AttentionItem, ATTENTION_KINDS } from "../../../protocol/sessions/oversight.js";
import { loadMission } from "../../governance/in-force.js";
import { proposedDecisions } from "../../governance/proposed-decisions.js";
import { openPullRequests } from "../../statuses/pull-requests.js";
import { stoppedSessions, stopsBinding } from "../holds.js";
import { matterIn, waitsForPerson, mattersOfPullRequest } from "../matters.js";
import { viewPlan } from "../rules/plan.js";
import { type Session, readSession, sessionIn, sessionRows, liveSince } from "../session.js";
import { standingOf } from "./views.js";
import { waitingEvidence } from "./waiting-evidence.js";

/** All that waits for a person in a workspace. */
export async function attentionQueue(
  database: Database,
  workspace: Workspace,
): Promise<AttentionItem[]> {
  const stopped = await stoppedSessions(database, workspace.id);
  const items = [
    ...(await waitingStops(database, stopped)),
    ...(await waitingMatters(database, workspace, stopped)),
    ...(await waitingPullRequests(database, workspace)),
    ...(await waitingPlans(database, workspace, stopped)),
    ...(await proposedDecisions(database, workspace)),
    ...(await waitingEvidence(database, workspace, stopped)),
  ];
  return items.sort(
    (left, right) =>
      ATTENTION_KINDS.indexOf(left.kind) - ATTENTION_KINDS.indexOf(right.kind) ||
      compareText(left.since, right.since),
  );
}

function kindOf({ request }: Matter): AttentionItem["kind"] {
  if (request === undefined) return "violation";
  return request.kind === "blocked" ? "blocker" : "decision";
}

/** A stop waits for a person once an agent has come back to that work. */
async function waitingStops(
  database: Database,
  stopped: readonly Session[],
): Promise<AttentionItem[]> {
  if (stopped.length === 0) return [];
  const rows = await sessionRows(database, stopped[0]!.workspace_id)
    .where("ended_at", "is", null)
    .where("last_seen_at", ">=", liveSince())
    .orderBy("id")
    .execute();
  return rows.map(sessionIn).flatMap((session): AttentionItem[] => {
    const { id, started_at: since } = session;
    if (!stopsBinding(session, stopped).some(({ at }) => at <= since)) return [];
    const title = "An agent has come back to stopped work";
    return [{ kind: "stop", id, title, since, session: standingOf(session, stopped) }];
  });
}

async function waitingMatters(
  database: Database,
  workspace: Workspace,
  stopped: readonly Session[],
): Promise<AttentionItem[]> {
  const rows = await database
    .selectFrom("session_matters")
    .innerJoin("sessions", "sessions.id", "session_matters.session_id")
    .selectAll("session_matters")
    .where("workspace_id", "=", workspace.id)
    .where("status", "=", "open")
    .orderBy("session_matters.id")
    .execute();
  const items: AttentionItem[] = [];
  const sessionOf = once(async (id: number) =>
    standingOf(await readSession(database, id), stopped),
  );
  for (const matter of rows.map(matterIn).filter(waitsForPerson)) {
    const { id, title, raised_at: since } = matter;
    const session = await sessionOf(matter.session_id!);
    items.push({ kind: kindOf(matter), id, title, since, session, matter });
  }
  return items;
}

/** No agent is there to mend these, so each waits for a lead until one has ruled. */
async function waitingPullRequests(
  database: Database,
  workspace: Workspace,
): Promise<AttentionItem[]> {
  const unruled = database
    .selectFrom("session_matters")
    .select("pull_request_id")
    .where("status", "=", "open")
    .where("answer", "is", null);
  const pullRequests = await openPullRequests(database)
    .innerJoin("repositories", "repositories.id", "repository_id")
    .select("name as repository")
    .where("workspace_id", "=", workspace.id)
    .where("pull_requests.id", "in", unruled)
    .execute();
  const items: AttentionItem[] = [];
  for (const pull_request of pullRequests) {
    for (const matter of await mattersOfPullRequest(database, pull_request.id)) {
      const { id, title, raised_at: since, status, answer } = matter;
      if (status === "open" && answer === null)
        items.push({ kind: "violation", id, title, since, session: null, pull_request, matter });
    }
  }
  return items;
}

async function waitingPlans(
  database: Database,
  workspace: Workspace,
  stopped: readonly Session[],
): Promise<AttentionItem[]> {
  const rows = await sessionRows(database, workspace.id).where("plan_waits", "=", 1).execute();
  const items: AttentionItem[] = [];
  const missionOf = once((id: number) => loadMission(database, workspace, id));
  for (const session of rows.map(sessionIn)) {
    const plan = viewPlan(session.plan!);
    const { content } = await missionOf(session.mission_id!);
    items.push({
      kind: "plan",
      id: session.id,
      title: `A plan for ${quote(content.title)}`,
      since: session.last_seen_at,
      session: standingOf(session, stopped),
      plan,
    });
  }
  return items;
}
