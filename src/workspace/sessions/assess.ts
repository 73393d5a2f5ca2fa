import { rememberedTogether } from "../../model/remember.js";
import { quote } from "../../model/wording.js";
import type { Matter } from "../../protocol/sessions/matters.js";
import type { Halt } from "../../protocol/sessions/oversight.js";
import type { Verdict } from "../../protocol/sessions/state.js";
import { matchDecisions } from "../governance/decision-scope.js";
import type { Governance, TaskScope, Versioned } from "../governance/governance.js";
import { routeSkills } from "../governance/skill-router.js";
import { summarize } from "../governance/violations.js";
import { standingFailures } from "./evidence.js";
import { rejectedMissions, holdersOf, bindingViolations, stopsBinding } from "./holds.js";
import { findingOf, isOpen, mattersOf } from "./matters.js";
import { importGaps, neighboursOf } from "./neighbours.js";
import { type StoredNotice, noticesOf } from "./notices.js";
import { changesOf, gapsOf } from "./rules/accounts.js";
import { describeFailure } from "./rules/evidence-gate.js";
import { NOT_BRIEFED, type RuleStamps, contextHealth, driftIn } from "./rules/health.js";
import { type PauseOrStop, decide } from "./rules/protocol.js";
import type { Session } from "./session.js";
import { type Rules, type Turn, isHighRisk } from "./turn.js";
import { trackViolations, violationsIn } from "./violations.js";
import { trackNeighbours, describeChange, describeOverlap } from "./warn.js";

const MAX_CONTRACT_REASONS = 10;

/** What a session's verdict rests on, beside the session itself. */
interface Standing {
  /** Its own, and the violations of other sessions that bind it. */
  readonly matters: readonly Matter[];
  readonly stops: readonly Halt[];
  readonly rejectedMissions: readonly number[];
  readonly notices: readonly StoredNotice[];
}

/** What Madebook makes of a session at this moment. */
export interface Assessment extends Standing {
  readonly neighbours: readonly Session[];
  /** Violations of rules that only warn, failures that CI or a person found, and what cannot be checked. */
  readonly warnings: readonly string[];
}

/** Checks the session against the rules and its neighbours, and records what is new. */
export async function assess(turn: Turn): Promise<Assessment> {
  const { database, session, rules } = turn;
  const violations = violationsIn(rules, session);
  const neighbours = await neighboursOf(database, session);
  const holders = await holdersOf(database, session);
  if (session.ended_at === null) {
    await trackViolations(turn, violations, holders);
    await trackNeighbours(turn, neighbours);
  }
  const { briefing, headCommit } = session;
  session.health = briefing
    ? contextHealth(briefing.stamps, {
        ...ruleStamps(rules, briefing.scope),
        repositories: rules.repositories,
        ownCommit: headCommit === session.baseCommit ? null : headCommit,
      })
    : NOT_BRIEFED;
  return {
    ...(await standingOf(turn, holders)),
    neighbours,
    warnings: [
      ...violations.filter(({ action }) => action === "warn").map(summarize),
      ...(await standingFailures(database, session)).map(describeFailure),
      ...gapsOf(session),
      ...importGaps(session, neighbours, rules.repositories),
    ],
  };
}

/** After a ruling on another session of its work. Its neighbours and its brief wait for its next call. */
export async function reassess(turn: Turn): Promise<void> {
  const { database, session, rules } = turn;
  if (session.ended_at !== null) return;
  const holders = await holdersOf(database, session);
  await trackViolations(turn, violationsIn(rules, session), holders);
  session.verdict = verdictOn(turn, await standingOf(turn, holders));
}

async function standingOf(turn: Turn, holders: readonly Session[]): Promise<Standing> {
  const { database, session, rules } = turn;
  return {
    matters: [
      ...(await mattersOf(database, session.id)),
      ...(await bindingViolations(database, holders)),
    ],
    stops: stopsBinding(session, holders),
    rejectedMissions: await rejectedMissions(turn, holders),
    // The operator may have added a pattern since the notice was stored.
    notices: (await noticesOf(database, session.id)).filter((item) =>
      item.kind === "overlap"
        ? !item.files.some(rules.isSecret)
        : item.kind !== "contract" || !rules.isSecret(item.change.path ?? ""),
    ),
  };
}

/** `received` is the last notice that the agent has. A brief passes the pause that it clears. */
export function verdictOn(
  { session, rules }: Turn,
  { matters, notices, stops, rejectedMissions }: Standing,
  received = session.handedThrough,
  pauseOrStop: PauseOrStop | null = session.pauseOrStop,
): Verdict {
  const open = matters.filter(isOpen);
  return decide({
    ended: session.ended_at !== null,
    pauseOrStop,
    stops,
    rejectedMissions,
    findings: open.flatMap((matter) => findingOf(matter) ?? []),
    requests: open.flatMap((matter) => matter.request ?? []),
    plan: session.plan,
    highRisk: isHighRisk(rules),
    hasChanges: changesOf(session).files.length > 0,
    briefed: session.briefing !== null,
    drift: [...driftIn(session.health), ...reasonsIn(notices.filter(({ id }) => id > received))],
  });
}

/** Assesses the session, and keeps the verdict for those who watch it. */
export async function conclude(
  turn: Turn,
  received?: number,
): Promise<Assessment & { verdict: Verdict }> {
  const assessment = await assess(turn);
  turn.session.verdict = verdictOn(turn, assessment, received);
  return { ...assessment, verdict: turn.session.verdict };
}

function reasonsIn(notices: readonly StoredNotice[]): string[] {
  const changes = notices.flatMap((item) => (item.kind === "contract" ? [item.change] : []));
  const answers = notices.flatMap((item) => (item.kind === "decision" ? [item.decision] : []));
  const overlaps = notices.flatMap((item) =>
    item.kind === "overlap" && !item.isSameWork ? item : [],
  );
  const unnamed = changes.length - MAX_CONTRACT_REASONS;
  return [
    ...answers.map(({ title }) => `A person has answered ${quote(title)}.`),
    ...changes.slice(0, MAX_CONTRACT_REASONS).map(describeChange),
    ...(unnamed > 0 ? [`${unnamed} more symbols that your files use have changed shape.`] : []),
    ...overlaps.slice(-MAX_CONTRACT_REASONS).map(describeOverlap),
  ];
}

export function ruleStamps({ governance, mission }: Rules, scope: TaskScope): RuleStamps {
  return {
    constitution: stampsOf([governance.constitution]),
    mission: stampsOf([mission]),
    policies: stampsOf(governance.policies),
    ...stampsInScope([governance, scope]),
  };
}

/** A brief asks when it is frozen, and again when it is assessed. */
const stampsInScope = rememberedTogether(
  ([{ skills, router, decisions }, scope]: readonly [Governance, TaskScope]) => ({
    skills: stampsOf(routeSkills(skills, router, scope).map(({ record }) => record)),
    decisions: stampsOf(matchDecisions(decisions, scope).map(({ record }) => record)),
  }),
);

function stampsOf(records: readonly (Versioned<unknown> | undefined)[]): RuleStamps["skills"] {
  return records
    .filter((record) => record !== undefined)
    .map(({ id, key, version, approved }) => ({ id, key, version, approved }));
}
