import type { z } from "zod";
import type { Workspace } from "../../../platform/access/workspaces.js";
import type { Database } from "../../../platform/control/database.js";
import { type Page, type PageRequest, readPage } from "../../../platform/control/paging.js";
import type { Summary, pageSchema } from "../../../protocol/sessions/oversight.js";
import { loadMission } from "../../governance/in-force.js";
import { postedStatusOf } from "../../statuses/posting.js";
import { evidenceOf, gateOf } from "../evidence.js";
import { haltsOn, stoppedSessions, holdersOf, bindingViolations } from "../holds.js";
import { mattersOf } from "../matters.js";
import { touchedBy } from "../neighbours.js";
import { changesOf, differencesIn } from "../rules/accounts.js";
import { latestOf } from "../rules/evidence-gate.js";
import { viewPlan } from "../rules/plan.js";
import {
  type Session,
  isLive,
  liveSince,
  readSession,
  sessionIn,
  sessionRows,
  statusOf,
} from "../session.js";

/** `stopped` are the workspace's stopped sessions. */
export function standingOf(
  session: Session,
  stopped: readonly Session[],
): Pick<Summary, "id" | "label" | "owner" | "status" | "live" | "halts"> {
  const { id, label, owner } = session;
  const halts = haltsOn(session, stopped);
  const isStopped = halts.some(({ kind }) => kind === "stop");
  return { id, label, owner, status: statusOf(session, isStopped), live: isLive(session), halts };
}

function summaryOf(session: Session, stopped: readonly Session[]): Summary {
  const { hook, model } = session.reports;
  const alone = hook > 0 ? "hook" : "model";
  return {
    ...session,
    ...standingOf(session, stopped),
    next_action: session.verdict?.next_action ?? null,
    current_step: session.plan && viewPlan(session.plan).active_step,
    reported_via: hook + model === 0 ? null : hook > 0 && model > 0 ? "both" : alone,
    ...touchedBy(session),
  };
}

/** Newest first. */
export async function listSessions(
  database: Database,
  workspace: Workspace,
  request: PageRequest & {
    live?: boolean | undefined;
    stopped?: boolean | undefined;
    mission_id?: number | undefined;
  },
): Promise<Page<Summary>> {
  let query = sessionRows(database, workspace.id);
  const stopped = await stoppedSessions(database, workspace.id);
  if (request.live || request.stopped) {
    query = query.where((eb) =>
      eb.or([
        ...(request.live
          ? [eb("ended_at", "is", null).and("last_seen_at", ">=", liveSince())]
          : []),
        ...(request.stopped ? [eb("id", "in", [0, ...stopped.map(({ id }) => id)])] : []),
      ]),
    );
  }
  if (request.mission_id) query = query.where("mission_id", "=", request.mission_id);
  const page = await readPage(query, request, "desc");
  return { ...page, items: page.items.map((row) => summaryOf(sessionIn(row), stopped)) };
}

export async function sessionPage(
  database: Database,
  workspace: Workspace,
  id: number,
): Promise<z.infer<typeof pageSchema>> {
  const session = await readSession(database, id);
  const { mission_id, briefing, plan } = session;
  const mission = mission_id ? await loadMission(database, workspace, mission_id) : undefined;
  const matters = await mattersOf(database, id);
  const evidence = await evidenceOf(database, session);
  const holders = await holdersOf(database, session);
  const heldBy = session.ended_at === null ? await bindingViolations(database, holders) : [];
  const summary = summaryOf(session, holders);
  return {
    ...summary,
    mission_title: mission?.content.title ?? null,
    base_commit: session.baseCommit,
    head_commit: session.headCommit,
    worktree_path: session.worktreePath,
    pause_reason: summary.halts[0]?.reason ?? null,
    state: session.verdict,
    report_counts: session.reports,
    briefed_at: briefing?.at ?? null,
    briefed_on: briefing?.briefedOn ?? null,
    context_snapshot_id: briefing?.snapshotId ?? null,
    context_health: session.health,
    plan: plan && viewPlan(plan),
    matters,
    held_by: heldBy,
    evidence: latestOf(evidence),
    evidence_gate: gateOf(session, mission, evidence, [...matters, ...heldBy]),
    changes: changesOf(session),
    pushes: [...(session.pushes ?? [])],
    differences: differencesIn(session),
    pull_request: await pullRequestOf(database, session),
  };
}

async function pullRequestOf(
  database: Database,
  { id, pullRequest, pullRequestId }: Session,
): Promise<z.infer<typeof pageSchema>["pull_request"]> {
  const rows = database.selectFrom("pull_requests").selectAll().orderBy("id", "desc");
  const linked = await (
    pullRequest
      ? rows.where("id", "=", pullRequestId ?? 0)
      : rows.where("found_session_id", "=", id)
  ).executeTakeFirst();
  if (linked === undefined) {
    const status_error = "No connected repository holds it.";
    return pullRequest && { ...pullRequest, id: null, status: null, rules: null, status_error };
  }
  const { number, url, title, rules_state, status_error } = linked;
  return {
    ...(pullRequest ?? { number, url: url ?? undefined, title: title ?? undefined }),
    ...{
      id: linked.id,
      status: postedStatusOf(linked),
      rules: rules_state ?? "pending",
      status_error,
    },
  };
}
