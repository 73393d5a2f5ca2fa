import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { DecisionRequestInput } from "../../../protocol/sessions/inputs.js";
import type { Matter } from "../../../protocol/sessions/matters.js";
import type { decisionRequestReply } from "../../../protocol/sessions/replies.js";
import { isOpen, mattersOf, raiseMatter } from "../matters.js";
import { noticesOf } from "../notices.js";
import { DECISION_GUIDANCE } from "../rules/protocol.js";
import { type Turn, note } from "../turn.js";
import { type Call, agentTurn, replyTo } from "./call.js";
import { pointersFor } from "./pointers.js";

const MAX_OPEN_REQUESTS = 50;
const MAY_BE_SETTLED =
  "What is under may_be_settled_by may answer this already: read it, and tell the engineer. The question still waits for a person.";

export function requestDecision(
  call: Call,
  input: DecisionRequestInput,
): Promise<z.infer<typeof decisionRequestReply>> {
  const request = withoutSecrets(input);
  return agentTurn(call, async (turn) => {
    const pending = await pendingRequests(turn, call.received);
    let matter = pending.find((each) => isDeepStrictEqual(each.request, request));
    if (matter === undefined) {
      if (pending.filter(isOpen).length >= MAX_OPEN_REQUESTS) {
        const message = `${MAX_OPEN_REQUESTS} requests of this session wait for a person already.`;
        throw new Refusal("conflict", `${message} Tell the engineer, and stop.`);
      }
      matter = await raiseMatter(turn.database, { session_id: turn.session.id }, { request });
      const isBlocker = request.kind === "blocked";
      await note(turn, isBlocker ? "blocked" : "decision_requested", request.title);
    }
    const reply = {
      ...(await replyTo(call, turn)),
      matter_id: matter.id,
      guidance: DECISION_GUIDANCE,
    };
    // The answer to this very matter is unread, and comes with the next brief.
    const pointers = isOpen(matter) ? await pointersFor(turn, request) : [];
    if (pointers.length === 0) return reply;
    return {
      ...reply,
      guidance: `${DECISION_GUIDANCE} ${MAY_BE_SETTLED}`,
      may_be_settled_by: pointers,
    };
  });
}

/** Unanswered, or with an answer that the agent has yet to read. To ask one again is a retry. */
async function pendingRequests(
  { database, session }: Turn,
  received = session.handedThrough,
): Promise<Matter[]> {
  const unread = (await noticesOf(database, session.id)).flatMap((item) =>
    item.kind === "decision" && item.id > received ? [item.decision.matter_id] : [],
  );
  const matters = await mattersOf(database, session.id);
  return matters.filter((each) => each.request && (isOpen(each) || unread.includes(each.id)));
}
