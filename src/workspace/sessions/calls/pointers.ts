import type { z } from "zod";
import type { DecisionRequestInput } from "../../../protocol/sessions/inputs.js";
import type { pointerSchema } from "../../../protocol/sessions/matters.js";
import { answersOn } from "../../briefing/answers.js";
import { mayBeSettledBy } from "../rules/settled.js";
import type { Turn } from "../turn.js";

/** The decisions in force, whatever their scope, and the mission's answers, that may settle it. */
export async function pointersFor(
  { database, rules: { governance, mission } }: Turn,
  { title, question = "" }: DecisionRequestInput,
): Promise<z.infer<typeof pointerSchema>[]> {
  const decisions = governance.decisions.map(({ key, content }) => ({
    decision: key,
    title: content.title,
    text: content.rationale,
    applies_to: content.applies_to,
  }));
  const answers = (mission ? await answersOn(database, mission.id, governance) : [])
    .filter(({ request, answer }) => request && !answer.decision)
    .map(({ id, title, request, answer: { text, outcome } }) => ({
      matter_id: id,
      title,
      text: [
        outcome && request!.proposal && `The proposal was ${outcome}: ${request!.proposal}`,
        text,
      ]
        .filter(Boolean)
        .join("\n"),
    }));
  return mayBeSettledBy({ title, text: question }, [...decisions, ...answers]);
}
