import type { Detail } from "../../../protocol/sessions/inputs.js";
import { MISSION_WITHDRAWN } from "../../brief/sections/mission.js";
import { answersOn } from "../../briefing/answers.js";
import { matchDecisions } from "../../governance/decision-scope.js";
import type { TaskScope, Versioned } from "../../governance/governance.js";
import { routeSkills } from "../../governance/skill-router.js";
import { evidenceOf } from "../evidence.js";
import { latestOf } from "../rules/evidence-gate.js";
import { planInstruction, viewPlan } from "../rules/plan.js";
import type { Turn } from "../turn.js";

export const NO_MISSION = "This session is not attached to a mission.";

/** The sections that an agent asked to have in full. */
export async function detailOf(
  turn: Turn,
  wanted: readonly Detail[],
  scope: TaskScope,
): Promise<Record<string, unknown>> {
  const { constitution, decisions, policies, skills, router } = turn.rules.governance;
  const sections: Record<Detail, () => unknown> = {
    mission: () => missionDetail(turn),
    constitution: () =>
      constitution ? { approved: constitution.approved, ...whole(constitution) } : { rules: [] },
    decisions: () =>
      matchDecisions(decisions, scope).map(({ record, reason }) => ({ ...whole(record), reason })),
    policies: () => policies.map(whole),
    skills: () => ({
      threshold: router.threshold,
      cap: router.cap,
      skills: routeSkills(skills, router, scope).map(({ record, score, reason }) => ({
        ...whole(record),
        score,
        reason,
      })),
    }),
  };
  const detail: Record<string, unknown> = {};
  for (const name of wanted) detail[name] = await sections[name]();
  return detail;
}

function whole({ key, version, content }: Versioned<object>): object {
  return { key, version, ...content };
}

async function missionDetail({ database, session, rules }: Turn): Promise<unknown> {
  if (rules.mission === undefined) return NO_MISSION;
  if (rules.mission.isWithdrawn) return MISSION_WITHDRAWN;
  return {
    id: rules.mission.id,
    ...whole(rules.mission),
    answers: await answersOn(database, rules.mission.id, rules.governance),
    plan: session.plan && viewPlan(session.plan),
    evidence: latestOf(await evidenceOf(database, session)),
    instruction: planInstruction(session.plan),
  };
}
