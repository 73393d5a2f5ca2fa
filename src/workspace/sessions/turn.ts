import { secretNameMatcher } from "../../engine/secrets/names.js";
import type { NamedRepository } from "../../engine/selection/selection.js";
import { once } from "../../model/remember.js";
import type { Actor } from "../../platform/access/principal.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import { type Database, now, transaction } from "../../platform/control/database.js";
import { notify } from "../../platform/notifications/outbox.js";
import type { Queue } from "../../platform/queue/queue.js";
import type { Settings } from "../../platform/settings/settings.js";
import type { TrackedMission } from "../../protocol/rules/mission.js";
import { type BriefContext, type Standpoint, groundsOf } from "../briefing/briefing.js";
import type { Governance, Versioned } from "../governance/governance.js";
import { loadMission } from "../governance/in-force.js";
import { comparePushesTo, reviewPullRequestsOf } from "../statuses/triggers.js";
import { heldToRisk } from "./rules/plan.js";
import { REF_PREFIX, branchesNamedBy } from "./rules/work.js";
import { type Session, lockSessions, readSession, saveSession } from "./session.js";

export interface SessionContext extends BriefContext {
  readonly settings: Settings;
  readonly queue: Queue;
}

/** What a session is held to. */
export interface Rules {
  readonly governance: Governance;
  readonly mission: Versioned<TrackedMission> | undefined;
  readonly repositories: readonly NamedRepository[];
  /** No session is told of such a file in another's report. */
  readonly isSecret: (path: string) => boolean;
}

/** One change to one session, by its agent or by a person. */
export interface Turn {
  /** A transaction. */
  readonly database: Database;
  readonly workspace: Workspace;
  readonly actor: Actor;
  /** Saved when the turn ends, unless the turn throws. */
  readonly session: Session;
  rules: Rules;
}

/** Opening an index can be slow, so this is done before the transaction. */
export async function loadRules(
  context: SessionContext,
  workspace: Workspace,
  session: Standpoint & Pick<Session, "mission_id">,
): Promise<Rules> {
  const { database } = context;
  const { mission_id } = session;
  const { governance, code } = await groundsOf(context, workspace, session);
  return {
    governance,
    mission: mission_id === null ? undefined : await loadMission(database, workspace, mission_id),
    repositories: code.repositories,
    isSecret: once(secretNameMatcher(context.settings.secretPatterns)),
  };
}

export function isHighRisk({ mission }: Rules): boolean {
  return mission?.content.risk === "high" && !mission.isWithdrawn;
}

export function takeTurn<Result>(
  outside: Omit<Turn, "session">,
  sessionId: number,
  work: (turn: Turn) => Promise<Result>,
): Promise<Result> {
  return transaction(outside.database, async (database) => {
    await lockSessions(database, outside.workspace.id);
    const session = await readSession(database, sessionId);
    const waited = waitingRevision(session);
    session.plan &&= heldToRisk(session.plan, isHighRisk(outside.rules));
    const before = { ...session };
    const result = await work({
      ...outside,
      database,
      session,
      actor: { ...outside.actor, sessionId },
    });
    await saveSession(database, session);
    await followUp(database, before, session, outside.actor.role !== "agent");
    const waits = waitingRevision(session);
    if (waits !== undefined && waits !== waited) await notify(database, "plan", sessionId);
    return result;
  });
}

/** Most of an agent's calls change nothing that a status shows, and cause no job. */
async function followUp(
  database: Database,
  before: Session,
  after: Session,
  isRuling: boolean,
): Promise<void> {
  const hasMoved = before.branch !== after.branch || before.headCommit !== after.headCommit;
  const standing = ({ verdict, plan, ended_at }: Session): string =>
    JSON.stringify([verdict, plan?.status, ended_at]);
  if (hasMoved && after.branch)
    await comparePushesTo(database, after.workspace_id, after.branch.replace(REF_PREFIX, ""));
  if (hasMoved || isRuling || standing(before) !== standing(after))
    await reviewPullRequestsOf(database, after, branchesNamedBy(after), isRuling);
}

function waitingRevision({ plan }: Session): number | undefined {
  return plan?.status === "awaiting_approval" ? plan.revision : undefined;
}

/** The actor of what no one did but the rules. */
export const MADEBOOK = { name: "Madebook" };

/** Adds a line to the session's timeline. */
export async function note(
  { database, session, actor }: Pick<Turn, "database" | "session"> & { actor: { name: string } },
  kind: string,
  text: string,
): Promise<void> {
  await database
    .insertInto("session_events")
    .values({ session_id: session.id, kind, text, actor: actor.name, at: now() })
    .execute();
}
