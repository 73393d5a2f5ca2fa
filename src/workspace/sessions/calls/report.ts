import { createHash } from "node:crypto";
import type { z } from "zod";
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { now } from "../../../platform/control/database.js";
import { Refusal } from "../../../platform/control/refusal.js";
import type { ReportInput } from "../../../protocol/sessions/inputs.js";
import type { reportReply } from "../../../protocol/sessions/replies.js";
import type { Footprint } from "../../../protocol/sessions/state.js";
import { proposeDecisions } from "../../governance/proposed-decisions.js";
import { checkModel, readApprovals } from "../approvals.js";
import { conclude } from "../assess.js";
import { extendChanges } from "../changes.js";
import { addEvidence } from "../evidence.js";
import { remediationsIn } from "../matters.js";
import { affectedBy } from "../neighbours.js";
import { claimPullRequest } from "../pull-requests.js";
import { changesIn, sizeOf } from "../rules/footprint.js";
import { moveToBranch } from "../session.js";
import { type Turn, note } from "../turn.js";
import { type Call, agentTurn } from "./call.js";

const NOTHING_TO_REPORT =
  "Nothing to report: pass files, evidence, a pull request, a run or a decision.";

export function reportChange(call: Call, given: ReportInput): Promise<z.infer<typeof reportReply>> {
  const report = withoutSecrets(given);
  return agentTurn(call, async (turn) => {
    const { database, workspace, actor, session, rules } = turn;
    const changes = changesIn(report, session.worktreePath);
    const fingerprint = createHash("sha256").update(JSON.stringify(report)).digest("hex");
    const isRetry = await isRecorded(turn, call, fingerprint);
    if (!isRetry) {
      await checkReport(turn, report, changes);
      await record(turn, call, report, fingerprint);
      await applyChanges(turn, call, report, changes);
    }
    // The same words again can be of a new run, after a change that the hooks or a push brought.
    await addEvidence(turn, report.evidence ?? [], { onlyRenewing: isRetry });
    // These two are safe to repeat, and a retry's reply needs what they give.
    const proposed = await proposeDecisions(
      database,
      workspace,
      report.decisions_made ?? [],
      actor,
    );
    const isAboutPullRequest = report.pull_request ?? report.head_commit;
    // With no server, no forge is told anything.
    const claimWarnings =
      isAboutPullRequest && !call.context.groundsInCheckout
        ? await claimPullRequest(turn, call.context.queue)
        : [];

    const { verdict, matters, neighbours, warnings } = await conclude(turn, call.received);
    return {
      ...verdict,
      session_id: session.id,
      already_recorded: isRetry,
      new_remediations: remediationsIn(matters),
      warnings: [...warnings, ...(report.pull_request ? claimWarnings : [])],
      affected_sessions: affectedBy(session, changes, neighbours, rules),
      proposed_decisions: proposed.map(({ key, content }) => ({ key, title: content.title })),
    };
  });
}

/** Our own clients repeat a key. An agent that calls again repeats its last report. */
async function isRecorded(turn: Turn, { via, key }: Call, fingerprint: string): Promise<boolean> {
  const reports = turn.database
    .selectFrom("session_reports")
    .select("fingerprint")
    .where("session_id", "=", turn.session.id)
    .where("reported_via", "=", via)
    .orderBy("id", "desc")
    .limit(1);
  const candidates = [reports, ...(key ? [reports.where("retry_key", "=", key)] : [])];
  for (const candidate of candidates) {
    if ((await candidate.executeTakeFirst())?.fingerprint === fingerprint) return true;
  }
  return false;
}

async function checkReport(turn: Turn, report: ReportInput, changes: Footprint): Promise<void> {
  const isBlank = (value: unknown): boolean =>
    value === "" || (Array.isArray(value) && value.length === 0);
  if (Object.values(report).every(isBlank)) throw new Refusal("invalid", NOTHING_TO_REPORT);
  if (report.run) {
    checkModel(await readApprovals(turn.database, turn.actor.organizationId), report.run);
  }
  const carriesWork = sizeOf(changes) > 0 || report.pull_request !== undefined;
  if (carriesWork && turn.session.plan?.status === "awaiting_approval") {
    const message = "The plan waits for a lead, so this report was not recorded.";
    throw new Refusal("conflict", `${message} Send it again once the plan is approved.`);
  }
}

async function record(
  turn: Turn,
  { via, key }: Call,
  report: ReportInput,
  fingerprint: string,
): Promise<void> {
  const { database, session } = turn;
  await database
    .insertInto("session_reports")
    .values({
      session_id: session.id,
      reported_via: via,
      retry_key: key ?? null,
      fingerprint,
      content: JSON.stringify({ ...report, checkout: undefined }),
      at: now(),
    })
    .execute();
  session.reports = { ...session.reports, [via]: session.reports[via] + 1 };
  const by = via === "hook" ? "A hook" : "The model";
  await note(
    turn,
    "reported",
    `${by} reported ${contentsOf(report)}. ${report.rationale ?? ""}`.trim(),
  );
}

function contentsOf(report: ReportInput): string {
  const counts = [
    [report.files, "file(s)"],
    [report.symbols, "symbol(s)"],
    [report.dependencies_added, "dependency(ies)"],
    [report.evidence, "piece(s) of evidence"],
    [report.decisions_made, "decision(s)"],
  ] as const;
  const parts = [
    ...counts.flatMap(([items, noun]) => (items?.length ? `${items.length} ${noun}` : [])),
    ...(report.run ? [`a run of ${report.run.model}`] : []),
    ...(report.pull_request ? [`pull request #${report.pull_request.number}`] : []),
  ];
  const isMove = report.progress === undefined && (report.head_commit ?? report.branch);
  return parts.join(", ") || (isMove ? "its branch and head" : "its progress");
}

async function applyChanges(
  turn: Turn,
  { via }: Call,
  report: ReportInput,
  changes: Footprint,
): Promise<void> {
  const { session } = turn;
  moveToBranch(session, report.branch);
  await extendChanges(turn, changes, via, report.checkout);
  // A hook reports at the end of the turn, so its report is of work done before any completion.
  const goesOn = via === "model" && sizeOf(changes) > 0;
  if (goesOn && session.phase === "implementation_complete") session.phase = "working";
  session.headCommit = report.head_commit || session.headCommit;
  session.progress = report.progress ?? session.progress;
  session.pullRequest = report.pull_request ?? session.pullRequest;
}
