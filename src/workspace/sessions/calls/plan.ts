import type { z } from "zod";
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { counted, quote } from "../../../model/wording.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { PlanInput, PlannedStep, StepMove } from "../../../protocol/sessions/inputs.js";
import type { Plan } from "../../../protocol/sessions/plan.js";
import type { planReply } from "../../../protocol/sessions/replies.js";
import { repositoryPath } from "../rules/footprint.js";
import { moveStep, proposePlan, viewPlan } from "../rules/plan.js";
import { type Turn, isHighRisk, note } from "../turn.js";
import { type Call, agentTurn, refuseWhilePausedOrStopped, replyTo } from "./call.js";
import { NO_MISSION } from "./detail.js";

const EXACTLY_ONE = "Pass exactly one of steps (propose the plan) or step (move one step).";

export function changePlan(call: Call, input: PlanInput): Promise<z.infer<typeof planReply>> {
  const { steps, step } = withoutSecrets(input);
  return agentTurn(call, async (turn) => {
    if ((steps === undefined) === (step === undefined)) throw new Refusal("invalid", EXACTLY_ONE);
    if (turn.rules.mission === undefined) throw new Refusal("conflict", NO_MISSION);
    await refuseWhilePausedOrStopped(turn);
    const plan = steps ? await propose(turn, steps) : await move(turn, step!);
    turn.session.plan = plan;
    return { ...(await replyTo(call, turn)), plan: viewPlan(plan) };
  });
}

async function propose(turn: Turn, steps: readonly PlannedStep[]): Promise<Plan> {
  const { session, rules } = turn;
  const tidied = steps.map((step) => ({ ...step, files: tidy(turn, step.files) }));
  const plan = proposePlan(session.plan, tidied, isHighRisk(rules));
  if (plan !== session.plan) {
    const waits = plan.status === "awaiting_approval" ? " It waits for a lead." : "";
    await note(
      turn,
      "plan_proposed",
      `Proposed a plan of ${counted(steps.length, "step")}.${waits}`,
    );
  }
  return plan;
}

async function move(turn: Turn, step: StepMove): Promise<Plan> {
  const before = turn.session.plan;
  const plan = moveStep(before, { ...step, files: step.files && tidy(turn, step.files) });
  if (JSON.stringify(plan) !== JSON.stringify(before)) {
    const { title } = plan.steps[step.sequence - 1]!;
    const text = `Step ${step.sequence}, ${quote(title)}, is ${step.status}. ${step.note ?? ""}`;
    await note(turn, "step_moved", text.trim());
  }
  return plan;
}

function tidy({ session }: Turn, files: readonly string[]): string[] {
  return files.map((file) => repositoryPath(file, session.worktreePath));
}
