import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { approximateTokens } from "../../../engine/section/piece.js";
import { formatNumber } from "../../../model/wording.js";
import { now } from "../../../platform/control/database.js";
import type { ContextInput } from "../../../protocol/sessions/inputs.js";
import type { BriefReply } from "../../../protocol/sessions/replies.js";
import type { Verdict } from "../../../protocol/sessions/state.js";
import type { Brief } from "../../brief/brief.js";
import { briefWorkspace } from "../../briefing/briefing.js";
import type { TaskScope } from "../../governance/governance.js";
import { type Assessment, assess, ruleStamps, verdictOn } from "../assess.js";
import { storeBrief } from "../frozen-briefs.js";
import { remediationsIn } from "../matters.js";
import { describeNeighbour } from "../neighbours.js";
import { type StoredNotice, addNotice } from "../notices.js";
import { repositoryPath } from "../rules/footprint.js";
import { viewPlan } from "../rules/plan.js";
import { PROTOCOL_TEXT } from "../rules/protocol.js";
import { type Session, isLive } from "../session.js";
import { type Rules, type Turn, loadRules, note } from "../turn.js";
import { type Call, agentTurn, ownSession } from "./call.js";
import { briefInHand, withChangesOnly } from "./changes-only.js";
import { detailOf } from "./detail.js";

const OTHERS_ARE_LIVE =
  "Other sessions are live in this workspace. Before changing the shape of anything listed under other_sessions.touching, report it — Madebook will tell the affected session.";
const NO_OTHERS = "No other sessions are live in this workspace right now.";
const MAX_NAMED_FILES = 500;
const BEST_FILES = 10;

/** Compiles the brief, freezes it, and hands over what has happened since the last one. */
export async function brief(call: Call, given: ContextInput): Promise<BriefReply> {
  const { context, workspace } = call;
  const input = withoutSecrets(given);
  const before = await ownSession(call);
  const request = requestOf(before, input);
  // Loaded first: a rule that changes while the brief is compiled then shows as drift.
  const rules = await loadRules(context, workspace, before);
  const compiled = await briefWorkspace(context, workspace, {
    ...request,
    branch: before.branch,
    baseCommit: before.baseCommit,
    worktreePath: before.worktreePath,
    checkoutMarks: before.checkoutMarks,
    missionId: rules.mission?.id,
  });
  const scope = { ...request, ...compiled.reach };

  const work = async (turn: Turn): Promise<BriefReply> => {
    const { session } = turn;
    const inHand = input.changes_only ? await briefInHand(call, turn) : undefined;
    const snapshotId = await freeze(turn, compiled, scope);
    session.lastBrief = "whole";
    session.wholeBrief = { snapshotId, key: call.key, amended: [] };
    await clearPause(turn);
    const assessment = await assess(turn);
    const fresh = assessment.notices.filter(
      ({ id }) => id > (call.received ?? session.handedThrough),
    );
    session.handedThrough = assessment.notices.at(-1)?.id ?? 0;
    session.verdict = verdictOn(turn, assessment);

    const others = assessment.neighbours.filter(isLive);
    await note(turn, "briefed", summaryOf(compiled, others.length));
    const reply = {
      ...handOver(turn, assessment, fresh),
      session_id: session.id,
      best_files: compiled.files.slice(0, BEST_FILES),
      received_through: session.handedThrough,
      warnings: [...compiled.warnings, ...missionWarnings(rules), ...assessment.warnings],
      plan: session.plan && viewPlan(session.plan),
      context_health: session.health,
      other_sessions: {
        guidance: others.length > 0 ? OTHERS_ARE_LIVE : NO_OTHERS,
        changed_under_you: fresh.flatMap((item) => (item.kind === "contract" ? [item.change] : [])),
        sessions: others.map((other) => describeNeighbour(session, other, rules)),
      },
      protocol: PROTOCOL_TEXT,
      context_snapshot_id: snapshotId,
      detail: input.detail?.length ? await detailOf(turn, input.detail, scope) : undefined,
      brief: compiled.text,
    };
    return input.changes_only ? withChangesOnly(reply, compiled, inHand) : reply;
  };
  return agentTurn(call, work, rules);
}

type Request = Pick<TaskScope, "intent" | "files" | "symbols">;

/** What the agent leaves out stays as it was in the last brief. */
function requestOf({ briefing, intent, worktreePath }: Session, input: ContextInput): Request {
  const hasMoved = input.files !== undefined || input.symbols !== undefined;
  const { files = [], symbols = [] } = hasMoved ? input : (briefing?.scope ?? {});
  return {
    intent: input.intent || (intent ?? ""),
    files: files.map((file) => repositoryPath(file, worktreePath)),
    symbols,
  };
}

export async function freeze(turn: Turn, compiled: Brief, scope: TaskScope): Promise<number> {
  const { database, session, rules } = turn;
  const { text, sections, warnings, manifest, cut, files, definitions, repositories, stamps } =
    compiled;
  const briefedOn = {
    constitution_version: stamps.constitution?.version ?? null,
    mission_version: stamps.mission?.version ?? null,
    skill_versions: stamps.skills.map(({ key, version }) => ({ key, version })),
    policy_count: stamps.policies.length,
    decision_count: stamps.decisions.length,
  };
  const frozen = {
    text,
    sections,
    warnings,
    manifest,
    cut,
    files,
    definitions,
    repositories,
    briefed_on: briefedOn,
  };
  const id = await storeBrief(database, session, frozen);

  session.briefing = {
    at: now(),
    snapshotId: id,
    scope,
    stamps: { ...ruleStamps(rules, scope), repositories: stamps.repositories },
    briefedOn,
  };
  session.intent = scope.intent || null;
  session.namedFiles = [...new Set([...scope.files, ...session.namedFiles])].slice(
    0,
    MAX_NAMED_FILES,
  );
  if (session.phase === "starting") session.phase = "working";
  return id;
}

/** The pause becomes a notice, so that the agent learns of it even if this reply is lost. */
async function clearPause({ database, session }: Turn): Promise<void> {
  if (session.pauseOrStop?.kind !== "pause") return;
  await addNotice(database, session.id, { kind: "pause", pauseOrStop: session.pauseOrStop });
  session.pauseOrStop = null;
}

type Handover = Verdict &
  Pick<BriefReply, "stop_requested" | "pause_reason" | "resolved_decisions" | "new_remediations">;

function handOver(turn: Turn, assessment: Assessment, fresh: readonly StoredNotice[]): Handover {
  const pauseOrStop =
    turn.session.pauseOrStop ??
    fresh.findLast((item) => item.kind === "pause")?.pauseOrStop ??
    null;
  if (pauseOrStop?.kind === "pause") turn.session.obeyedPause = pauseOrStop;
  const halt = assessment.stops[0] ?? pauseOrStop;
  const verdict = verdictOn(turn, assessment, turn.session.handedThrough, pauseOrStop);
  const decisions = fresh.flatMap((item) => (item.kind === "decision" ? [item.decision] : []));
  const raised = new Set(fresh.map((item) => item.kind === "remediation" && item.matterId));
  const isFree = verdict.next_action === "CONTINUE" && decisions.length > 0;
  return {
    ...verdict,
    instruction: `${isFree ? "Act on resolved_decisions. " : ""}${verdict.instruction}`,
    stop_requested: halt !== null,
    pause_reason: halt?.reason ?? null,
    resolved_decisions: decisions,
    new_remediations: remediationsIn(assessment.matters.filter(({ id }) => raised.has(id))),
  };
}

export function missionWarnings({ mission }: Rules): string[] {
  if (mission === undefined || mission.approved) return [];
  return [`Mission ${mission.id} no longer has an approved contract. Tell the engineer.`];
}

export function summaryOf({ stamps, text }: Brief, otherSessions: number): string {
  const tokens = formatNumber(Math.round(approximateTokens(text) / 100) * 100);
  const counts = [
    `${stamps.mission?.clauses ?? 0} contract clause(s)`,
    `${stamps.constitution?.rules ?? 0} constitution rule(s)`,
    `${stamps.decisions.length} decision(s)`,
    `${stamps.skills.length} skill(s)`,
    `${stamps.policies.length} policy(ies)`,
    `and ${otherSessions} other live session(s)`,
  ];
  return `Briefed: ${counts.join(", ")}. ~${tokens} tokens.`;
}
