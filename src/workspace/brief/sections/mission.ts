import { inertProse } from "../../../engine/section/prose.js";
import { counted } from "../../../model/wording.js";
import type {
  TrackedClause,
  TrackedMission,
  VerificationState,
} from "../../../protocol/rules/mission.js";
import type { Versioned } from "../../governance/governance.js";
import { heading, labelled, lines } from "../layout.js";
import { fittedSection, originOf, type Item, type Section } from "../section.js";
import { type MissionAnswer, answerItems } from "./answers.js";

const NAME = "Mission contract";
const NO_MISSION = "No mission is attached, so there is no contract beyond the task.";
export const MISSION_WITHDRAWN =
  "The mission was withdrawn, so there is no contract beyond the task.";
const INSTRUCTION = "The mission is done when every clause is verified.";
const ALL_ANSWERS = 'madebook_context with detail: ["mission"] has them all.';
const DRAFT_LABEL = "DRAFT — this contract is not yet approved, and may change.";

const STATES: Record<VerificationState, string> = {
  unverified: "unverified",
  reported: "reported by an agent, not yet confirmed",
  verified: "verified",
  failed: "failed",
};

export function missionSection(
  mission: Versioned<TrackedMission> | undefined,
  answers: readonly MissionAnswer[],
  budget: number,
): Section {
  if (mission?.isWithdrawn) {
    return fittedSection(
      { name: NAME, opening: [`## ${NAME}`, MISSION_WITHDRAWN], items: [] },
      budget,
    );
  }
  const opening = mission === undefined ? NO_MISSION : mission.approved ? INSTRUCTION : DRAFT_LABEL;
  const items =
    mission === undefined
      ? []
      : [...missionItems(mission), ...answerItems(answers, mission.content.clauses.length + 1)];
  const closing = (kept: readonly Item[]): string[] => {
    const cut = answers.length - kept.filter(({ entry }) => entry.kind === "answer").length;
    return cut === 0 ? [] : [`Left out: ${counted(cut, "answer")}. ${ALL_ANSWERS}`];
  };
  return fittedSection({ name: NAME, opening: [`## ${NAME}`, opening], items, closing }, budget);
}

/** The clauses are the contract, so the objective is dropped before any of them. */
function missionItems(mission: Versioned<TrackedMission>): Item[] {
  const { title, objective, risk, source, clauses } = mission.content;
  const origin = originOf("mission", mission);
  const item = (kind: string, reference: string, rank: number, text: string): Item => ({
    text,
    rank,
    entry: { kind, reference, ...origin, reason: "in the mission that was asked for" },
  });
  const header = lines(
    labelled("Mission", title),
    labelled("Risk", risk),
    labelled("Source", [source?.reference, source?.url].filter(Boolean).join(", ")),
  );
  return [
    item("mission", title, 0, header),
    item("objective", "Objective", clauses.length + 1, lines(labelled("Objective", objective))),
    ...clauses.map((clause) =>
      item("clause", `Clause ${clause.number}`, clause.number, clauseText(clause)),
    ),
  ].filter(({ text }) => text !== "");
}

function clauseText({ number, text, evidence, verification }: TrackedClause): string {
  const required = evidence.length > 0 ? ` · requires ${evidence.join(", ")}` : "";
  return lines(
    heading(3, `Clause ${number}: ${STATES[verification]}${required}`),
    inertProse(text),
  );
}
