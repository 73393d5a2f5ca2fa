import type { z } from "zod";
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { type Database, now, transaction } from "../../../platform/control/database.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { CompletionInput, EndInput } from "../../../protocol/sessions/inputs.js";
import type { completionReply, endReply } from "../../../protocol/sessions/replies.js";
import { reviewPullRequestsOf } from "../../statuses/triggers.js";
import { conclude } from "../assess.js";
import { addEvidence, evidenceOf, gateOf } from "../evidence.js";
import { haltsOn, holdersOf } from "../holds.js";
import { namesIn } from "../rules/evidence-gate.js";
import { branchesNamedBy } from "../rules/work.js";
import { type Session, lockSessions, readSession, saveSession } from "../session.js";
import { note } from "../turn.js";
import { type Call, agentTurn, ownSession, refuseWhilePausedOrStopped } from "./call.js";

const CLOSED =
  "The session is closed. Whether the mission is complete is decided by the evidence gate, the pull request and a person — not here.";
const READY =
  "Nothing is missing. Open the pull request, name it in madebook_change_report, then call madebook_session_end.";
const NOT_READY =
  "The evidence gate is not met. Provide what still_required names, then call this again. If you cannot, tell the engineer why.";

export function completeImplementation(
  call: Call,
  input: CompletionInput,
): Promise<z.infer<typeof completionReply>> {
  const { detail = "", evidence = [] } = withoutSecrets(input);
  return agentTurn(call, async (turn) => {
    const { database, session } = turn;
    await refuseWhilePausedOrStopped(turn);
    if (session.plan?.status === "awaiting_approval") {
      throw new Refusal("conflict", "The plan waits for a lead, so nothing was recorded.");
    }
    const added = await addEvidence(turn, evidence);
    if (session.phase !== "implementation_complete" || added.length > 0) {
      await note(turn, "implementation_complete", `Finished writing. ${detail}`.trim());
    }
    session.phase = "implementation_complete";

    const { verdict, matters, rejectedMissions } = await conclude(turn, call.received);
    const gate = gateOf(session, turn.rules.mission, await evidenceOf(database, session), matters);
    const isReady = gate.verdict !== "incomplete" && rejectedMissions.length === 0;
    const onGate = isReady ? READY : NOT_READY;
    return {
      ...verdict,
      instruction: verdict.next_action === "CONTINUE" ? onGate : verdict.instruction,
      session_id: session.id,
      ready_for_pull_request: isReady,
      still_required: namesIn(gate, "missing", "failed"),
      resting_on_your_own_word: namesIn(gate, "reported"),
      evidence_gate: gate,
    };
  });
}

/** It needs no rules and no index, so that it works whatever else is wrong, and in a hook's time. */
export async function endSession(call: Call, input: EndInput): Promise<z.infer<typeof endReply>> {
  const { detail = "", progress } = withoutSecrets(input);
  const session = await ownSession(call);
  // A hook knows only that the client has quit, and nothing of how far the work got.
  const isHook = call.via === "hook";
  const text = isHook ? "Closed with the client." : `Closed by the agent. ${detail}`.trim();
  // Nor has an agent that ends because it was halted got to the end.
  const isHalted =
    session.verdict?.next_action === "HARD_STOP" ||
    haltsOn(session, await holdersOf(call.context.database, session)).length > 0;
  await closeSession(call.context.database, session, call.principal, text, {
    last_seen_at: now(),
    ...(!isHook && !isHalted && { progress }),
  });
  return { message: CLOSED, session_id: session.id, status: "ended" };
}

export function closeSession(
  outside: Database,
  { id, workspace_id }: Pick<Session, "id" | "workspace_id">,
  actor: { name: string },
  text: string,
  change: Partial<Session> = {},
): Promise<void> {
  return transaction(outside, async (database) => {
    await lockSessions(database, workspace_id);
    const session = await readSession(database, id);
    if (session.ended_at !== null) return;
    await saveSession(database, { ...session, ...change, ended_at: now(), verdict: null });
    await note({ database, session, actor }, "ended", text);
    await reviewPullRequestsOf(database, session, branchesNamedBy(session), false);
  });
}
