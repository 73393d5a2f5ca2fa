// What a person or CI does to a session goes through here. No tool leads to this folder.
import { pacer } from "../../../model/pace.js";
import { recordAudit } from "../../../platform/access/audit.js";
import type { Principal } from "../../../platform/access/principal.js";
import type { Workspace } from "../../../platform/access/workspaces.js";
import { type Database, transaction } from "../../../platform/control/database.js";
import { conclude, reassess } from "../assess.js";
import { openSessionsBoundBy } from "../holds.js";
import { readSession, type Session, isLive, lockSessions } from "../session.js";
import { type SessionContext, type Turn, loadRules, takeTurn } from "../turn.js";
import { settleViolations } from "../violations.js";

export interface Overseer {
  readonly context: SessionContext;
  readonly principal: Principal;
  readonly workspace: Workspace;
}

/** What was decided, for the audit log. */
export interface Decided<Result = void> {
  readonly title: string;
  readonly outcome: string;
  readonly note?: string | undefined;
  readonly details?: object;
  readonly result: Result;
}

export async function overseerTurn<Result>(
  by: Overseer,
  sessionId: number,
  action: string,
  work: (turn: Turn) => Promise<Decided<Result>>,
): Promise<Result> {
  const { context, principal, workspace } = by;
  const session = await readSession(context.database, sessionId);
  const result = await turnOn(by, session, async (turn) => {
    const { result, details, ...decided } = await work(turn);
    await recordAudit(turn.database, principal, {
      action,
      subject: `session ${sessionId}`,
      workspaceId: workspace.id,
      sessionId,
      details: { ...decided, ...details },
    });
    if (turn.session.ended_at === null) await conclude(turn);
    else await settleViolations(turn, turn.session);
    return result;
  });
  await reassessBoundBy(by, session);
  return result;
}

/** For a violation that no session has. */
export function pullRequestTurn<Result>(
  { context, principal, workspace }: Overseer,
  id: number,
  action: string,
  work: (transaction: Database) => Promise<Decided<Result>>,
): Promise<Result> {
  return transaction(context.database, async (database) => {
    await lockSessions(database, workspace.id);
    const { result, details, ...decided } = await work(database);
    await recordAudit(database, principal, {
      action,
      subject: `pull request ${id}`,
      workspaceId: workspace.id,
      details: { ...decided, ...details },
    });
    await context.queue.add(database, { kind: "status", subject: id });
    return result;
  });
}

/** So that the pages of the other sessions on that work show what holds now. */
export async function reassessBoundBy(by: Overseer, holder: Session): Promise<void> {
  const pace = pacer();
  for (const session of await openSessionsBoundBy(by.context.database, holder)) {
    await pace();
    if (isLive(session)) await turnOn(by, session, reassess);
  }
}

async function turnOn<Result>(
  { context, principal, workspace }: Overseer,
  session: Session,
  work: (turn: Turn) => Promise<Result>,
): Promise<Result> {
  const rules = await loadRules(context, workspace, session);
  const outside = { database: context.database, workspace, actor: principal, rules };
  return takeTurn(outside, session.id, work);
}
