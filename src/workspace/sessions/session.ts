import type { Selectable, SelectQueryBuilder } from "kysely";
import type { z } from "zod";
import { type Database, type Tables, fromNow, lock } from "../../platform/control/database.js";
import { notFound, Refusal } from "../../platform/control/refusal.js";
import type { SessionTable } from "../../platform/control/tables/sessions.js";
import type { Client } from "../../protocol/sessions/clients.js";
import type { CheckoutMarks, NamedPullRequest } from "../../protocol/sessions/inputs.js";
import type { Plan } from "../../protocol/sessions/plan.js";
import type {
  Footprint,
  Reporter,
  Health,
  Verdict,
  briefedOnSchema,
  SESSION_STATUSES,
} from "../../protocol/sessions/state.js";
import type { TaskScope } from "../governance/governance.js";
import type { Push } from "./rules/accounts.js";
import type { Contents } from "./rules/contents.js";
import type { Stamps } from "./rules/health.js";
import { isUnderRejection } from "./rules/plan.js";
import type { PauseOrStop } from "./rules/protocol.js";

/** A session that has made no call for this long is abandoned, until its next call. */
const LIVE_MILLISECONDS = 60 * 60_000;

const MAX_BRANCHES = 200;

interface Briefing {
  readonly at: string;
  readonly snapshotId: number;
  readonly scope: TaskScope;
  readonly stamps: Stamps;
  readonly briefedOn: z.infer<typeof briefedOnSchema>;
}

interface SessionState {
  readonly client: Client;
  /** The name of the token that opened it. */
  readonly owner: string;
  readonly openedVia: Reporter;
  phase: "starting" | "working" | "implementation_complete";
  label: string | null;
  intent: string | null;
  /** Every file that the agent has said that it works in. */
  namedFiles: readonly string[];
  branch: string | null;
  /** Every branch that it has named, and "" if it opened without one. */
  branches: readonly string[];
  baseCommit: string | null;
  headCommit: string | null;
  worktreePath: string | null;
  progress: number;
  pauseOrStop: PauseOrStop | null;
  /** The pause that the last brief cleared. The agent keeps to it until its next call. */
  obeyedPause: PauseOrStop | null;
  plan: Plan | null;
  /** The sum of the model's reports. `rules/accounts.ts` adds the two that follow. */
  footprint: Footprint;
  /** What the hooks found in the checkout. */
  seen?: Footprint;
  pushes?: readonly Push[];
  /** The last that is known of each changed file's content. */
  contents?: Contents;
  /** What the hooks could not compare when they last looked, and why. */
  gap?: string | undefined;
  /** The name of the repository that its checkout was found to be. */
  repository?: string | undefined;
  pullRequest: NamedPullRequest | null;
  /** Its row, if a connected repository holds it. */
  pullRequestId: number | null;
  reports: Readonly<Record<Reporter, number>>;
  briefing: Briefing | null;
  /** A short one came with a prompt, and the agent asked for a whole one. */
  lastBrief?: "short" | "whole";
  /** The last that the agent asked for, its call's key, and the sections that prompts brought since. */
  wholeBrief?: { snapshotId: number; key: string | undefined; amended: readonly string[] };
  /** Kept for as long as the checkout is not known to be one of the workspace's repositories. */
  checkoutMarks?: CheckoutMarks | undefined;
  /** The id of the last notice that went into a reply. */
  handedThrough: number;
  /** As of the last call. */
  health: Health;
  verdict: Verdict | null;
}

type Row = Selectable<SessionTable>;

type Columns = Omit<Row, "id" | "state" | "plan_waits" | "holds_work">;

export type Session = { readonly id: number } & Columns & SessionState;

/** One lock for a whole workspace, because its sessions read one another. */
export function lockSessions(transaction: Database, workspaceId: number): Promise<void> {
  return lock(transaction, `sessions of workspace ${workspaceId}`);
}

export function sessionIn(row: Row): Session {
  return { ...(JSON.parse(row.state) as SessionState), id: row.id, ...columnsOf(row) };
}

function columnsOf(source: Columns): Columns {
  const { workspace_id, token_id, mission_id, start_key, started_at, last_seen_at } = source;
  const { ended_at } = source;
  return { workspace_id, token_id, mission_id, start_key, started_at, last_seen_at, ended_at };
}

export function sessionRows(
  database: Database,
  workspaceId: number,
): SelectQueryBuilder<Tables, "sessions", Row> {
  return database.selectFrom("sessions").selectAll().where("workspace_id", "=", workspaceId);
}

export async function readSession(database: Database, id: number): Promise<Session> {
  const row = database.selectFrom("sessions").selectAll().where("id", "=", id);
  return sessionIn(await row.executeTakeFirstOrThrow(() => notFound("session", id)));
}

export function rowOf(session: Omit<Session, "id">): Omit<Row, "id"> {
  const columns = columnsOf(session);
  const state = Object.entries(session).filter(([name]) => !(name in columns));
  return {
    ...columns,
    plan_waits: Number(session.plan?.status === "awaiting_approval"),
    holds_work: Number(session.pauseOrStop?.kind === "stop" || isUnderRejection(session.plan)),
    state: JSON.stringify(Object.fromEntries(state)),
  };
}

export async function saveSession(database: Database, { id, ...session }: Session): Promise<void> {
  await database.updateTable("sessions").set(rowOf(session)).where("id", "=", id).execute();
}

export function liveSince(): string {
  return fromNow(-LIVE_MILLISECONDS);
}

export function isLive(session: Session): boolean {
  return session.ended_at === null && session.last_seen_at >= liveSince();
}

/** `isStopped` also counts a stop on another session of the same work. */
export function statusOf(
  session: Session,
  isStopped = session.pauseOrStop?.kind === "stop",
): (typeof SESSION_STATUSES)[number] {
  if (session.ended_at !== null) return "ended";
  if (isStopped) return "stopped";
  if (session.pauseOrStop ?? session.obeyedPause) return "paused";
  if (!isLive(session)) return "abandoned";
  return session.verdict?.next_action === "BLOCKED" ? "blocked" : session.phase;
}

export function moveToBranch(session: Session, branch: string | undefined): void {
  if (!branch) return;
  session.branch = branch;
  if (session.branches.includes(branch)) return;
  if (session.branches.length >= MAX_BRANCHES) {
    const message = `A session works on at most ${MAX_BRANCHES} branches. End it and start another.`;
    throw new Refusal("invalid", message);
  }
  session.branches = [...session.branches, branch];
}
