import type { z } from "zod";
import type { Principal } from "../../../platform/access/principal.js";
import type { Workspace } from "../../../platform/access/workspaces.js";
import { now } from "../../../platform/control/database.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { StateReply, heartbeatReply } from "../../../protocol/sessions/replies.js";
import type { Reporter } from "../../../protocol/sessions/state.js";
import { doNotUseOf } from "../../governance/violations.js";
import { checkClient, readApprovals } from "../approvals.js";
import { conclude } from "../assess.js";
import { stopsBinding, holdersOf } from "../holds.js";
import { type Session, readSession } from "../session.js";
import { type Rules, type SessionContext, type Turn, loadRules, takeTurn } from "../turn.js";

/** An agent's call about its session. The token's role gives it nothing more. */
export interface Call {
  readonly context: SessionContext;
  readonly principal: Principal;
  readonly workspace: Workspace;
  readonly sessionId: number;
  readonly via: Reporter;
  /** The same in every retry of one call. */
  readonly key?: string | undefined;
  /** The last notice that the caller has. Without it, what was sent counts as received. */
  readonly received?: number | undefined;
}

export async function ownSession({ context, principal, sessionId }: Call): Promise<Session> {
  const session = await readSession(context.database, sessionId);
  if (session.token_id === principal.tokenId) return session;
  const message = `Session ${sessionId} was opened with another token. Call madebook_session_start for one of your own.`;
  throw new Refusal("forbidden", message);
}

/** Runs an agent's turn. A refusal changes nothing, and carries the session's state. */
export async function agentTurn<Result>(
  call: Call,
  work: (turn: Turn) => Promise<Result>,
  loaded?: Rules,
): Promise<Result> {
  const { context, principal, workspace, sessionId } = call;
  const { database } = context;
  const session = await ownSession(call);
  checkClient(await readApprovals(database, principal.organizationId), session.client);
  const rules = loaded ?? (await loadRules(context, workspace, session));
  try {
    return await takeTurn(
      { database, workspace, actor: { ...principal, role: "agent" }, rules },
      sessionId,
      async (turn) => {
        if (turn.session.ended_at !== null) {
          const message = `Session ${sessionId} is closed. Call madebook_session_start for a new one.`;
          throw new Refusal("conflict", message, { session_closed: true });
        }
        if (call.via === "model") turn.session.obeyedPause = null;
        const result = await work(turn);
        turn.session.last_seen_at = now();
        return result;
      },
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.kind, error.message, { ...(await stateOf(call)), ...error.members });
  }
}

/** The state alone. It does not count as a sign of life. */
export async function stateOf(call: Call): Promise<StateReply> {
  const { context, principal, workspace, sessionId } = call;
  const rules = await loadRules(context, workspace, await ownSession(call));
  const outside = { database: context.database, workspace, actor: principal, rules };
  return takeTurn(outside, sessionId, (turn) => replyTo(call, turn));
}

export async function replyTo(call: Call, turn: Turn): Promise<StateReply> {
  return { ...(await conclude(turn, call.received)).verdict, session_id: turn.session.id };
}

export function heartbeat(call: Call): Promise<z.infer<typeof heartbeatReply>> {
  // Like a hook's call, it is no sign that a paused agent has gone back to work.
  return agentTurn({ ...call, via: "hook" }, async (turn) => ({
    ...(await replyTo(call, turn)),
    do_not_use: doNotUseOf(turn.rules.governance),
  }));
}

export async function refuseWhilePausedOrStopped({ database, session }: Turn): Promise<void> {
  const halt = stopsBinding(session, await holdersOf(database, session))[0] ?? session.pauseOrStop;
  if (halt === null) return;
  const verb = halt.kind === "pause" ? "paused" : "stopped";
  throw new Refusal("conflict", `A person has ${verb} this session, so nothing was recorded.`);
}
