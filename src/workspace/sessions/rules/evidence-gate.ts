import { quote } from "../../../model/wording.js";
import type {
  EvidenceKind,
  TrackedClause,
  TrackedMission,
  VerificationState,
} from "../../../protocol/rules/mission.js";
import type { Requirement, Evidence, Gate } from "../../../protocol/sessions/evidence.js";
import type { Plan } from "../../../protocol/sessions/plan.js";
import { isDone } from "./plan.js";

type State = Requirement["state"];

interface GateInput {
  readonly mission: TrackedMission | null;
  readonly plan: Plan | null;
  /** Oldest first. */
  readonly evidence: readonly Evidence[];
  /** What each open violation, question or blocker needs. */
  readonly unsettled: readonly string[];
  /** What could not be compared with the rules. */
  readonly gaps?: readonly string[];
}

/** What must hold before a pull request, and how well each thing is known to hold. */
export function evidenceGate({ mission, plan, evidence, unsettled, gaps = [] }: GateInput): Gate {
  const current = latestOf(evidence);
  const renewed = new Set(current.filter(counts).map(({ kind }) => kind));
  const requirements: Requirement[] = [
    ...(mission?.clauses ?? []).flatMap((clause) => clauseRequirements(clause, current)),
    ...planRequirements(plan, mission?.risk === "high", current),
    ...current.flatMap((entry) => entryRequirement(entry, renewed)),
    ...unsettled.map((name) => ({ name, state: "missing" as const })),
    ...gaps.map((name) => ({ name, state: "reported" as const })),
  ];
  if (requirements.length === 0) {
    requirements.push({ name: "The work itself, which has no evidence", state: "reported" });
  }
  const has = (state: State): boolean => requirements.some((each) => each.state === state);
  if (has("missing") || has("failed")) return { verdict: "incomplete", requirements };
  return { verdict: has("reported") ? "reported" : "confirmed", requirements };
}

export function namesIn(gate: Gate, ...states: State[]): string[] {
  return gate.requirements.filter(({ state }) => states.includes(state)).map(({ name }) => name);
}

/** What the latest evidence says of a clause. Undefined for a clause that asks for none. */
export function verificationOf(
  clause: TrackedClause,
  current: readonly Evidence[],
): VerificationState | undefined {
  if (clause.evidence.length === 0) return undefined;
  const isRefuted = current.some(
    (entry) =>
      entry.source !== "reported" &&
      entry.status === "failed" &&
      clause.evidence.some((kind) => kind === entry.kind),
  );
  if (isRefuted) return "failed";
  const states = clause.evidence.map((kind) => stateOfKind(kind, current));
  if (states.every((state) => state === "confirmed")) return "verified";
  return states.includes("missing") || states.includes("failed") ? "unverified" : "reported";
}

/** Names a check, however its label is spaced or capitalised. */
export function checkOf({ kind, label }: Pick<Evidence, "kind" | "label">): string {
  return `${kind} ${label.normalize("NFKC").toLowerCase().replace(/\s+/g, " ")}`;
}

/** The entry that counts for each check: the last, unless a failure of it stands. */
export function latestOf(evidence: readonly Evidence[]): Evidence[] {
  const latest = new Map<string, Evidence>();
  for (const entry of evidence) {
    const earlier = latest.get(checkOf(entry));
    if (!earlier?.stands || entry.stands) latest.set(checkOf(entry), entry);
    else if (entry.source === "reported")
      latest.set(checkOf(entry), { ...earlier, reported_since: entry.status });
  }
  return [...latest.values()];
}

export function isFailure({ status }: Pick<Evidence, "status">): boolean {
  return status === "failed" || status === "partial";
}

/** A person has read the change. A test, whoever confirms it, has only run on some code. */
export function isReview({ kind, source }: Evidence): boolean {
  return kind === "human_review" || (kind === "security_review" && source === "person");
}

/** Whether it is a pass that holds for the code as it is now. */
export function counts(entry: Evidence): boolean {
  return entry.status === "passed" && (!entry.outdated || isReview(entry));
}

export function finderOf({ source }: Evidence): string {
  return { ci: "CI", person: "A person", reported: "The agent" }[source];
}

export function describeFailure(entry: Evidence): string {
  const { kind, label, status, detail } = entry;
  const why = detail ? `: ${quote(detail)}` : "";
  return `${finderOf(entry)} found ${kind} ${quote(label)} ${status}${why}. That stands until CI or a person replaces it, whatever you report.`;
}

function stateOfKind(kind: EvidenceKind, current: readonly Evidence[]): State {
  const entries = current.filter((entry) => entry.kind === kind);
  if (entries.some(isFailure)) return "failed";
  const passed = entries.filter(counts);
  if (passed.length === 0) return "missing";
  return passed.some((entry) => entry.source !== "reported") ? "confirmed" : "reported";
}

function clauseRequirements(clause: TrackedClause, current: readonly Evidence[]): Requirement[] {
  const subject = `clause ${clause.number}, ${quote(clause.text)}`;
  if (clause.verification === "verified")
    return [{ name: `The contract's ${subject}`, state: "confirmed" }];
  const ofEvidence = clause.evidence.map((kind) => ({
    name: `Passing ${kind} evidence for ${subject}`,
    state: stateOfKind(kind, current),
  }));
  if (clause.verification === "failed") {
    return [
      { name: `A new check of ${subject}, which was found to fail`, state: "failed" },
      ...ofEvidence,
    ];
  }
  return ofEvidence.length > 0
    ? ofEvidence
    : [{ name: `The contract's ${subject}`, state: "reported" }];
}

function planRequirements(
  plan: Plan | null,
  highRisk: boolean,
  current: readonly Evidence[],
): Requirement[] {
  const requirements: Requirement[] = [];
  if (highRisk) {
    const state = plan?.status === "approved" ? "confirmed" : "missing";
    requirements.push({ name: "A plan that a lead approved", state });
  }
  for (const step of plan?.steps ?? []) {
    const subject = `step ${step.sequence}, ${quote(step.title)}`;
    if (!isDone(step)) requirements.push({ name: `Completion of ${subject}`, state: "missing" });
    if (step.evidence_kind !== undefined && step.status !== "skipped") {
      const name = `Passing ${step.evidence_kind} evidence for ${subject}`;
      requirements.push({ name, state: stateOfKind(step.evidence_kind, current) });
    }
  }
  return requirements;
}

/** A check that nothing asked for still counts once it has been run. */
function entryRequirement(entry: Evidence, renewed: ReadonlySet<string>): Requirement[] {
  const name = `Passing ${entry.kind} ${quote(entry.label)}`;
  if (entry.stands)
    return [{ name: `${name}, from CI or a person, who found it to fail`, state: "failed" }];
  if (isFailure(entry)) return [{ name, state: "failed" }];
  if (entry.status !== "passed") return [];
  if (!counts(entry)) {
    if (entry.kind === "other" || renewed.has(entry.kind)) return [];
    return [{ name: `${name} again, as the source has changed since`, state: "missing" }];
  }
  const state = entry.source === "reported" ? "reported" : "confirmed";
  return [{ name: entry.outdated ? `${name}, of an earlier commit` : name, state }];
}
