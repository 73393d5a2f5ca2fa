// What binds a session because of the other sessions on its work, live or ended.
import { type Selectable, type SelectQueryBuilder, sql } from "kysely";
import { type Database, type Tables, fromNow } from "../../platform/control/database.js";
import { type Page, readPage } from "../../platform/control/paging.js";
import type { SessionTable } from "../../platform/control/tables/sessions.js";
import { LARGEST_ID } from "../../protocol/fields.js";
import type { Matter } from "../../protocol/sessions/matters.js";
import type { Halt } from "../../protocol/sessions/oversight.js";
import { loadMission } from "../governance/in-force.js";
import { isOpen, mattersOf } from "./matters.js";
import { isUnderRejection } from "./rules/plan.js";
import { REF_PREFIX, isBoundBy, isSameTask } from "./rules/work.js";
import { type Session, sessionIn, sessionRows, isLive } from "./session.js";
import type { Turn } from "./turn.js";

const BRANCH_MILLISECONDS = 30 * 24 * 60 * 60_000;

/** The other sessions on this one's work that have a stop, a rejected plan or an open matter. */
export async function holdersOf(database: Database, session: Session): Promise<Session[]> {
  const rows = await sessionRows(database, session.workspace_id)
    .where("token_id", "=", session.token_id)
    .where("id", "!=", session.id)
    .where((eb) => eb.or([eb("holds_work", "=", 1), eb("id", "in", withOpenMatters(database))]))
    .orderBy("id")
    .execute();
  return rows.map(sessionIn).filter((holder) => isBoundBy(session, holder));
}

export async function stoppedSessions(database: Database, workspaceId: number): Promise<Session[]> {
  const rows = await sessionRows(database, workspaceId)
    .where("holds_work", "=", 1)
    .orderBy("id")
    .execute();
  return rows.map(sessionIn).filter(({ pauseOrStop }) => pauseOrStop?.kind === "stop");
}

/** The stops among `others` that bind the session. */
export function stopsBinding(session: Session, others: readonly Session[]): Halt[] {
  return others.flatMap((other) =>
    other.id !== session.id && other.pauseOrStop?.kind === "stop" && isBoundBy(session, other)
      ? { ...other.pauseOrStop, session_id: other.id }
      : [],
  );
}

/** All that a resume of the session would lift. */
export function haltsOn(session: Session, others: readonly Session[]): Halt[] {
  const isOpen = session.ended_at === null;
  const own = session.pauseOrStop ?? session.obeyedPause;
  return [
    ...(own && (isOpen || own.kind === "stop") ? [{ ...own, session_id: session.id }] : []),
    ...(isOpen ? stopsBinding(session, others) : []),
  ];
}

/** Those that stop all work, that a lead rejected, or that wait for one after their agent has left. */
export async function bindingViolations(
  database: Database,
  holders: readonly Session[],
): Promise<Matter[]> {
  const binding: Matter[] = [];
  for (const holder of holders) {
    for (const matter of (await mattersOf(database, holder.id)).filter(isOpen)) {
      const action = matter.violation?.action;
      const isLeftWaiting = action === "require_decision" && !isLive(holder);
      if (action === "hard_stop" || isLeftWaiting || matter.answer !== null) binding.push(matter);
    }
  }
  return binding;
}

/** The missions whose rejected plan a session would pass by, since it names no mission. */
export async function rejectedMissions(
  { database, workspace, session }: Turn,
  holders: readonly Session[],
): Promise<number[]> {
  const missions: number[] = [];
  for (const holder of holders) {
    const { mission_id, plan } = holder;
    if (!isUnderRejection(plan) || mission_id === null || session.mission_id !== null) continue;
    if ((await planHolderOf(database, holder)).plan?.status === "approved") continue;
    const { approved, content } = await loadMission(database, workspace, mission_id);
    if (approved && content.risk === "high") missions.push(mission_id);
  }
  return [...new Set(missions)];
}

/** A later session of the mission takes over a plan that waits, and can get a rejected one replaced. */
export async function planHolderOf(database: Database, session: Session): Promise<Session> {
  const { id, workspace_id, token_id, mission_id, plan, ended_at } = session;
  const mayHaveMoved = plan === null ? ended_at !== null : isUnderRejection(plan);
  if (mission_id === null || !mayHaveMoved) return session;
  const rows = await sessionRows(database, workspace_id)
    .where((row) => row.and({ token_id, mission_id }))
    .where("id", ">", id)
    .orderBy("id")
    .execute();
  const later = rows.map(sessionIn).filter((each) => each.plan !== null);
  return later.find((each) => each.plan!.status === "approved") ?? later.at(-1) ?? session;
}

/** The open sessions that are bound by what is decided of this one. */
export async function openSessionsBoundBy(database: Database, holder: Session): Promise<Session[]> {
  const rows = await sessionRows(database, holder.workspace_id)
    .where("token_id", "=", holder.token_id)
    .where("ended_at", "is", null)
    .where("id", "!=", holder.id)
    .execute();
  return rows.map(sessionIn).filter((session) => isBoundBy(session, holder));
}

/** Of any token, newest first. A name is used again in time, so those that are long over are left out. */
export async function sessionsOnBranch(
  database: Database,
  workspaceId: number,
  branch: string,
): Promise<Session[]> {
  const rows = await sessionRows(database, workspaceId)
    .where((eb) =>
      eb("last_seen_at", ">=", fromNow(-BRANCH_MILLISECONDS)).or(
        "id",
        "in",
        withOpenMatters(database),
      ),
    )
    .where(sql<boolean>`replace(state, ${JSON.stringify(branch).slice(1)}, '') != state`)
    .orderBy("id", "desc")
    .execute();
  const isIt = (named: string): boolean =>
    named === branch || named.replace(REF_PREFIX, "") === branch;
  return rows.map(sessionIn).filter(({ branches }) => branches.some(isIt));
}

export async function sessionsWithOpenMatters(
  database: Database,
  workspaceId: number,
): Promise<Session[]> {
  const rows = sessionRows(database, workspaceId).where("id", "in", withOpenMatters(database));
  return (await rows.execute()).map(sessionIn);
}

function withOpenMatters(
  database: Database,
): SelectQueryBuilder<Tables, "session_matters", { session_id: number | null }> {
  return database.selectFrom("session_matters").select("session_id").where("status", "=", "open");
}

/** The newest session on the same task, of those below an id. */
export async function lastOnTask(
  database: Database,
  session: Session,
  below = LARGEST_ID,
): Promise<Session | undefined> {
  const sessions = sessionRows(database, session.workspace_id)
    .where("token_id", "=", session.token_id)
    .where("mission_id", session.mission_id === null ? "is" : "=", session.mission_id)
    // Spares reading the state of every session that the token has had.
    .$if(session.mission_id === null && session.branch !== null, (query) =>
      query.where(sql<boolean>`replace(state, ${JSON.stringify(session.branch)}, '') != state`),
    );
  for (let cursor: number | null = below; cursor !== null;) {
    const page: Page<Selectable<SessionTable>> = await readPage(
      sessions,
      { limit: 20, cursor },
      "desc",
    );
    const found = page.items.map(sessionIn).find((other) => isSameTask(session, other));
    if (found) return found;
    cursor = page.next_cursor;
  }
  return undefined;
}
