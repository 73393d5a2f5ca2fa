import { compareText } from "../../../model/paths.js";
import { quote } from "../../../model/wording.js";
import type { Workspace } from "../../../platform/access/workspaces.js";
import { type Database, fromNow } from "../../../platform/control/database.js";
import type { Evidence } from "../../../protocol/sessions/evidence.js";
import type { Matter } from "../../../protocol/sessions/matters.js";
import { type AttentionItem, ATTENTION_KINDS } from "../../../protocol/sessions/oversight.js";
import { loadMission } from "../../governance/in-force.js";
import { proposedDecisions } from "../../governance/proposed-decisions.js";
import { openPullRequests } from "../../statuses/pull-requests.js";
import { evidenceOf } from "../evidence.js";
import { stoppedSessions, openSessionsBoundBy, lastOnTask } from "../holds.js";
import { matterIn, waitsForPerson, mattersOfPullRequest } from "../matters.js";
import { counts, latestOf } from "../rules/evidence-gate.js";
import { viewPlan } from "../rules/plan.js";
import { type Session, readSession, sessionIn, sessionRows, isLive } from "../session.js";
import { summaryOf } from "./views.js";

/** Most teams never confirm all evidence, so it leaves the queue by itself. */
const EVIDENCE_WAITS_MILLISECONDS = 7 * 24 * 60 * 60_000;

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
    ...(await unconfirmedEvidence(database, workspace, stopped)),
    ...(await disputedFailures(database, workspace, stopped)),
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
  const items = new Map<number, AttentionItem>();
  for (const holder of stopped) {
    for (const session of await openSessionsBoundBy(database, holder)) {
      if (!isLive(session) || session.started_at < holder.pauseOrStop!.at) continue;
      const { id, started_at: since } = session;
      const title = "An agent has come back to stopped work";
      items.set(id, { kind: "stop", id, title, since, session: summaryOf(session, stopped) });
    }
  }
  return [...items.values()];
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
  for (const matter of rows.map(matterIn).filter(waitsForPerson)) {
    const { id, title, raised_at: since } = matter;
    const session = summaryOf(await readSession(database, matter.session_id!), stopped);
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
  for (const session of rows.map(sessionIn)) {
    const plan = viewPlan(session.plan!);
    const { content } = await loadMission(database, workspace, session.mission_id!);
    items.push({
      kind: "plan",
      id: session.id,
      title: `A plan for ${quote(content.title)}`,
      since: session.last_seen_at,
      session: summaryOf(session, stopped),
      plan,
    });
  }
  return items;
}

/** Only of missions whose agent has finished writing: before that, evidence is still replaced. */
async function unconfirmedEvidence(
  database: Database,
  workspace: Workspace,
  stopped: readonly Session[],
): Promise<AttentionItem[]> {
  const rows = await sessionRows(database, workspace.id)
    .where("mission_id", "is not", null)
    .where("last_seen_at", ">=", fromNow(-EVIDENCE_WAITS_MILLISECONDS))
    .execute();
  const isFinished = (session: Session): boolean => session.phase === "implementation_complete";
  const items: AttentionItem[] = [];
  for (const session of rows.map(sessionIn).filter(isFinished)) {
    for (const evidence of latestOf(await evidenceOf(database, session))) {
      const { session_id, source, status } = evidence;
      if (session_id !== session.id || source !== "reported" || status !== "passed") continue;
      if (counts(evidence)) items.push(evidenceItem(evidence, summaryOf(session, stopped)));
    }
  }
  return items;
}

/** A failure that stands waits for a new check once an agent says that it has mended it. */
async function disputedFailures(
  database: Database,
  workspace: Workspace,
  stopped: readonly Session[],
): Promise<AttentionItem[]> {
  const failures = database
    .selectFrom("session_evidence")
    .select("session_id")
    .where("holds_work", "=", 1);
  const rows = await sessionRows(database, workspace.id).where("id", "in", failures).execute();
  const items = new Map<number, AttentionItem>();
  for (const holder of rows.map(sessionIn)) {
    const session = (await lastOnTask(database, holder)) ?? holder;
    if (session.last_seen_at < fromNow(-EVIDENCE_WAITS_MILLISECONDS)) continue;
    for (const evidence of latestOf(await evidenceOf(database, session))) {
      if (evidence.reported_since !== "passed") continue;
      items.set(evidence.id, evidenceItem(evidence, summaryOf(session, stopped)));
    }
  }
  return [...items.values()];
}

function evidenceItem(evidence: Evidence, session: AttentionItem["session"]): AttentionItem {
  const { id, kind, label, created_at: since } = evidence;
  return { kind: "evidence", id, title: `${kind}: ${label}`, since, session, evidence };
}
