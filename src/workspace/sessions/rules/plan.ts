import { quote } from "../../../model/wording.js";
import { Refusal } from "../../../platform/control/refusal.js";
import { asStored } from "../../../platform/control/stored.js";
import { type PlannedStep, type StepMove, plannedStep } from "../../../protocol/sessions/inputs.js";
import type { Step, Plan, PlanView } from "../../../protocol/sessions/plan.js";

export function isDone(step: Step): boolean {
  return step.status === "complete" || step.status === "skipped";
}

/** Proposing another plan does not lift a rejection. Only a lead's approval does. */
export function isUnderRejection(plan: Plan | null): boolean {
  if (plan?.status === "awaiting_approval") return plan.follows_rejection === true;
  return plan?.status === "rejected";
}

/** Proposing the same steps again gives the same plan, with its approval and its progress. */
export function proposePlan(
  earlier: Plan | null,
  proposed: readonly PlannedStep[],
  highRisk: boolean,
): Plan {
  checkOrder(proposed);
  const asProposed = (steps: readonly PlannedStep[]): string =>
    JSON.stringify(steps.map((step) => asStored(plannedStep, step)));
  const isRepeat = earlier !== null && asProposed(earlier.steps) === asProposed(proposed);
  if (isRepeat && earlier.status !== "rejected") return earlier;

  const finished = new Map(earlier?.steps.filter(isDone).map((step) => [step.title, step.status]));
  return {
    revision: (earlier?.revision ?? 0) + 1,
    status: highRisk ? "awaiting_approval" : "approved",
    ...(earlier?.status === "awaiting_approval" && { replaces_unreviewed: true }),
    ...(highRisk && isUnderRejection(earlier) && { follows_rejection: true }),
    steps: proposed.map((step, position) => ({
      sequence: position + 1,
      ...step,
      status: finished.get(step.title) ?? "pending",
    })),
  };
}

/** A plan that was approved by default needs a lead after all once its mission is high-risk. */
export function heldToRisk(plan: Plan, highRisk: boolean): Plan {
  const isUnreviewed = plan.status === "approved" && plan.review === undefined;
  return highRisk && isUnreviewed ? { ...plan, status: "awaiting_approval" } : plan;
}

function checkOrder(steps: readonly PlannedStep[]): void {
  for (const [position, step] of steps.entries()) {
    const unknown = step.depends_on.find((sequence) => sequence > steps.length);
    if (unknown !== undefined) {
      const message = `Step ${position + 1} depends on step ${unknown}, which the plan does not have.`;
      throw new Refusal("invalid", message);
    }
  }
  const waiting = new Map(steps.map((step, position) => [position + 1, step.depends_on]));
  while (waiting.size > 0) {
    const free = [...waiting].find(([, needs]) => !needs.some((need) => waiting.has(need)));
    if (free === undefined) {
      const stuck = [...waiting.keys()].join(", ");
      throw new Refusal("invalid", `depends_on runs in a circle, so step ${stuck} cannot start.`);
    }
    waiting.delete(free[0]);
  }
}

export function moveStep(plan: Plan | null, move: StepMove): Plan {
  if (plan === null) {
    throw new Refusal("conflict", "There is no plan yet. Propose one with steps.");
  }
  if (plan.status !== "approved") {
    const why = plan.status === "rejected" ? "was rejected" : "waits for a lead";
    throw new Refusal("conflict", `The plan ${why}, so no step can move.`);
  }
  const moved = plan.steps[move.sequence - 1];
  if (moved === undefined) {
    const message = `The plan has no step ${move.sequence}: its last is ${plan.steps.length}.`;
    throw new Refusal("invalid", message);
  }
  const unfinished = unfinishedBefore(plan, moved);
  if (unfinished.length > 0 && (move.status === "active" || move.status === "complete")) {
    const message = `Step ${move.sequence} depends on step ${unfinished.join(", ")}. Complete or skip that first.`;
    throw new Refusal("conflict", message);
  }
  const steps = plan.steps.map((step): Step => {
    if (step === moved) {
      const { status, note = step.note, files = step.files_touched } = move;
      return { ...step, status, note, files_touched: files };
    }
    const givesWay = move.status === "active" && step.status === "active";
    return givesWay ? { ...step, status: "pending" } : step;
  });
  return { ...plan, steps };
}

function unfinishedBefore(plan: Plan, step: Step): number[] {
  return step.depends_on.filter((sequence) => !isDone(plan.steps[sequence - 1]!));
}

export function viewPlan(plan: Plan): PlanView {
  const counts = { total: 0, pending: 0, active: 0, complete: 0, skipped: 0, blocked: 0 };
  for (const step of plan.steps) counts[step.status]++;
  const active = plan.steps.find((step) => step.status === "active");
  return {
    ...plan,
    counts: { ...counts, total: plan.steps.length },
    active_step: active ? { sequence: active.sequence, title: active.title } : null,
    instruction: planInstruction(plan),
  };
}

export function planInstruction(plan: Plan | null): string {
  if (plan === null) return "There is no plan yet. Propose one before you change code.";
  if (plan.status === "rejected") return "A lead rejected this plan. Propose another.";
  if (plan.status === "awaiting_approval") {
    return "This mission is high-risk, so the plan waits for a lead. Change no code until it is approved.";
  }
  const active = plan.steps.find((step) => step.status === "active");
  if (active)
    return `Finish step ${active.sequence}, ${quote(active.title)}, and mark it complete.`;
  const next = plan.steps.find(
    (step) => step.status === "pending" && unfinishedBefore(plan, step).length === 0,
  );
  if (next) return `Mark step ${next.sequence}, ${quote(next.title)}, active and begin it.`;
  return plan.steps.every(isDone)
    ? "Every step is done. Call madebook_implementation_complete."
    : "Every step that is left is blocked, or waits for one that is. Call madebook_decision_request.";
}
