import type { z } from "zod";
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { quote } from "../../../model/wording.js";
import { now, type Database } from "../../../platform/control/database.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { Decision } from "../../../protocol/rules/decision.js";
import type { Matter, ResolvedDecision } from "../../../protocol/sessions/matters.js";
import type {
  answerInput,
  rulingInput,
  reviewInput,
} from "../../../protocol/sessions/oversight.js";
import type { Plan } from "../../../protocol/sessions/plan.js";
import { lastOnTask, openSessionsBoundBy } from "../holds.js";
import { mattersOf, saveMatter, isOpen, findingOf, mattersOfPullRequest } from "../matters.js";
import { addNotice } from "../notices.js";
import { isSameTask } from "../rules/work.js";
import { type Session, saveSession } from "../session.js";
import { type Turn, note } from "../turn.js";
import { type Overseer, overseerTurn, type Decided, pullRequestTurn } from "./overseer.js";
import { forget, remember, scopeOf } from "./remember.js";

export async function answerMatter(
  by: Overseer,
  id: number,
  input: z.infer<typeof answerInput>,
): Promise<Matter & { decision?: Decision | undefined }> {
  const { answer: text, outcome = null, remember: lasts, applies_to } = withoutSecrets(input);
  if (applies_to && !lasts) throw new Refusal("invalid", "applies_to needs remember: true.");
  let decision: Decision | undefined;
  const answered = await settle(by, id, "matter.answer", async (matter, database, turn) => {
    checkAnswer(matter, outcome, text);
    if (!lasts) return { outcome, text };
    const scope = applies_to ?? scopeOf(matter, turn);
    const { key, content } = await remember(by, database, matter, { outcome, text }, scope);
    decision = content;
    return { outcome, text, decision: { key, applies_to: content.applies_to } };
  });
  return { ...answered, decision };
}

/** The first ruling stands against any later answer. Only this replaces it. */
export function changeRuling(
  by: Overseer,
  id: number,
  input: z.infer<typeof rulingInput>,
): Promise<Matter> {
  const { answer: text, outcome, seen } = withoutSecrets(input);
  return settle(by, id, "matter.overrule", async (matter, database) => {
    const { answer, violation, status } = matter;
    if (violation === undefined || answer === null) {
      throw new Refusal("conflict", `Matter ${id} has no ruling on a violation to change.`);
    }
    if (status === "resolved")
      throw new Refusal("conflict", `The agent has undone the change of matter ${id} already.`);
    if (answer.outcome === outcome || (seen ?? answer.at) !== answer.at)
      throw answeredAlready(matter);
    if (answer.decision) await forget(by, database, answer.decision.key);
    return { outcome, text, replaces: { by: answer.by, text: answer.text } };
  });
}

async function settle(
  by: Overseer,
  id: number,
  action: string,
  answerTo: (
    matter: Matter,
    transaction: Database,
    turn?: Turn,
  ) => Promise<Omit<NonNullable<Matter["answer"]>, "by" | "at">>,
): Promise<Matter> {
  const row = by.context.database.selectFrom("session_matters").selectAll().where("id", "=", id);
  const { session_id: sessionId, pull_request_id } = await row.executeTakeFirstOrThrow();
  const answer = async (
    database: Database,
    matter: Matter,
    turn?: Turn,
  ): Promise<Decided<Matter>> =>
    saveAnswer(database, matter, {
      ...(await answerTo(matter, database, turn)),
      by: by.principal.name,
      at: now(),
    });
  if (sessionId === null) {
    return pullRequestTurn(by, pull_request_id!, action, async (database) =>
      answer(
        database,
        (await mattersOfPullRequest(database, pull_request_id!)).find((each) => each.id === id)!,
      ),
    );
  }
  return overseerTurn(by, sessionId, action, async (turn) => {
    const { database } = turn;
    const matter = (await mattersOf(database, sessionId)).find((each) => each.id === id);
    if (matter === undefined)
      throw new Refusal(
        "conflict",
        `A new session has just taken matter ${id} over. Send this again.`,
      );
    const decided = await answer(database, matter, turn);
    const { title, result: answered } = decided;
    const { outcome, text } = answered.answer!;
    const readers = await readersOf(turn);
    await tell(turn, readers, {
      matter_id: id,
      title,
      outcome,
      answer: text,
      instruction: instructionAfter(answered),
    });
    for (const reader of isOpen(answered) ? readers : []) {
      await addNotice(database, reader, { kind: "remediation", matterId: id });
    }
    return decided;
  });
}

async function saveAnswer(
  database: Database,
  matter: Matter,
  answer: NonNullable<Matter["answer"]>,
): Promise<Decided<Matter>> {
  const { id, title, violation } = matter;
  const mustBeUndone = violation !== undefined && answer.outcome === "rejected";
  const result: Matter = { ...matter, status: mustBeUndone ? "open" : "answered", answer };
  await saveMatter(database, result);
  return {
    title,
    outcome: answer.outcome ?? "answered",
    note: answer.text,
    details: { matter_id: id, decision: answer.decision?.key },
    result,
  };
}

function answeredAlready({ id, answer, violation, status }: Matter): Refusal {
  if (answer === null)
    return new Refusal("conflict", `Matter ${id} has been resolved by the agent already.`);
  const how =
    violation && answer.outcome === "approved" ? "allowed" : (answer.outcome ?? "answered");
  const words = answer.text ? `: ${quote(answer.text)}` : "";
  const way =
    violation && status !== "resolved" ? " That ruling stands unless someone changes it." : "";
  return new Refusal(
    "conflict",
    `Matter ${id} has been ${how} by ${answer.by} already${words}.${way}`,
    { answer },
  );
}

function checkAnswer(matter: Matter, outcome: string | null, text: string): void {
  if (!isOpen(matter) || matter.answer !== null) throw answeredAlready(matter);
  if (outcome === null && matter.violation !== undefined) {
    throw new Refusal("invalid", "A violation needs an outcome: approve it or reject it.");
  }
  const approvesProposal = outcome === "approved" && Boolean(matter.request?.proposal);
  if (text === "" && matter.request !== undefined && !approvesProposal) {
    throw new Refusal("invalid", "Write an answer that the agent can act on.");
  }
}

function instructionAfter(matter: Matter): string {
  const { request, answer } = matter;
  if (request === undefined) {
    return findingOf(matter)?.fix ?? "A lead allowed this for this session. Go on.";
  }
  const released = "The scope that it blocked is open again.";
  if (request.proposal && answer?.outcome === "approved") {
    return `Do as you proposed, within the answer: ${quote(request.proposal)}. ${released}`;
  }
  const refusal = answer?.outcome === "rejected" ? "Do not do as you proposed. " : "";
  return `${refusal}Follow the answer. ${released}`;
}

/** The session, and those that have gone on with its work. The last passes on what it does not read. */
async function readersOf({ database, session }: Turn): Promise<number[]> {
  const last = (await lastOnTask(database, session)) ?? session;
  const later = (await openSessionsBoundBy(database, session)).filter(({ id }) => id > session.id);
  return [...new Set([session, last, ...later].map(({ id }) => id))];
}

async function tell(
  turn: Turn,
  readers: readonly number[],
  decision: Omit<ResolvedDecision, "answered_by">,
): Promise<void> {
  const { outcome, title, answer } = decision;
  for (const reader of readers) {
    await addNotice(turn.database, reader, {
      kind: "decision",
      decision: { ...decision, answered_by: turn.actor.name },
    });
  }
  const verb = { approved: "Approved", rejected: "Rejected", answered: "Answered" };
  await note(turn, "answered", `${verb[outcome ?? "answered"]}: ${title}\n${answer}`.trim());
}

export function reviewPlan(
  by: Overseer,
  sessionId: number,
  input: z.infer<typeof reviewInput>,
): Promise<void> {
  const { outcome, note: answer, revision } = withoutSecrets(input);
  return overseerTurn(by, sessionId, "plan.review", async (turn) => {
    const plan = planToReview(turn.session, revision);
    turn.session.plan = { ...plan, status: outcome, review: answer, reviewed_by: turn.actor.name };
    if (outcome === "rejected") await passOnRejection(turn);
    const instruction =
      outcome === "approved" ? "Carry out the plan." : "Propose another plan with madebook_plan.";
    const title = `The plan, revision ${plan.revision}`;
    await tell(turn, [sessionId], { matter_id: null, title, outcome, answer, instruction });
    const mission = turn.rules.mission?.content.title ?? "";
    const details = { revision: plan.revision };
    return {
      title: `${title}, for ${quote(mission)}`,
      outcome,
      note: answer,
      details,
      result: undefined,
    };
  });
}

function planToReview({ id, plan }: Session, revision: number | undefined): Plan {
  if (plan === null || plan.status !== "awaiting_approval") {
    const why = plan?.reviewed_by
      ? ` Revision ${plan.revision} was ${plan.status} by ${plan.reviewed_by}.`
      : "";
    throw new Refusal("conflict", `Session ${id} has no plan that waits for a lead.${why}`);
  }
  if (revision === undefined ? plan.replaces_unreviewed : revision !== plan.revision) {
    const how = revision === undefined ? ", and name the revision" : "";
    const message = `The agent has proposed revision ${plan.revision} meanwhile. Read that first${how}.`;
    throw new Refusal("conflict", message, { revision: plan.revision });
  }
  return plan;
}

/** A session that opened on the mission while the plan waited has none, and gets the rejected one. */
async function passOnRejection({ database, session }: Turn): Promise<void> {
  const last = await lastOnTask(database, session);
  for (const other of [
    ...(await openSessionsBoundBy(database, session)),
    ...(last ? [last] : []),
  ]) {
    if (other.id !== session.id && other.plan === null && isSameTask(session, other)) {
      await saveSession(database, { ...other, plan: session.plan });
    }
  }
}
