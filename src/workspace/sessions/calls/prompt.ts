// An engineer's prompt, answered with a short brief. The model has asked for nothing, so a pause
// stays as it is, and a notice is handed over only if the text holds it.
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { clipped, quoteSome, quote } from "../../../model/wording.js";
import type { PromptInput } from "../../../protocol/sessions/inputs.js";
import type { PromptReply } from "../../../protocol/sessions/replies.js";
import { describeVerdict } from "../../../protocol/sessions/verdict-text.js";
import { bullet } from "../../brief/layout.js";
import { compileShortBrief } from "../../brief/short/compile.js";
import { briefBasis } from "../../briefing/briefing.js";
import { promptAnswer } from "../../briefing/computations.js";
import { type Assessment, assess, verdictOn } from "../assess.js";
import { isOpen, remediationsIn } from "../matters.js";
import { describeNeighbour } from "../neighbours.js";
import type { StoredNotice } from "../notices.js";
import { type Session, isLive } from "../session.js";
import { type Turn, loadRules, note } from "../turn.js";
import { describeOverlap, describeChange } from "../warn.js";
import { freeze, missionWarnings, summaryOf } from "./brief.js";
import { type Call, agentTurn, ownSession } from "./call.js";

const NEWS_HEADING = "## Since you last heard\n\n";
const LEAD = "This is background for the engineer's prompt, which remains your task.\n\n";
/** Of the room. The state can change once the brief is given, so it is kept a little more than it needs. */
const STATE_SHARE = 1 / 5;
const STATE_SLACK_BYTES = 250;
const NEWS_SHARE = 3 / 5;
const LONGEST_NEIGHBOURS_INTENT = 120;

export async function briefPrompt(call: Call, given: PromptInput): Promise<PromptReply> {
  const { context, workspace } = call;
  const before = await ownSession(call);
  // Loaded first: a rule that changes while the brief is compiled then shows as drift.
  const rules = await loadRules(context, workspace, before);
  const missionId = before.mission_id ?? undefined;
  const { code, ...basis } = await briefBasis(context, workspace, { ...before, missionId });
  const { files = [], symbols = [] } = before.briefing?.scope ?? {};
  const offer = await context.compute(promptAnswer, code, {
    ...basis,
    prompt: withoutSecrets(given.prompt),
    task: { intent: before.intent, files, symbols },
    shown: given.shown,
  });
  const { scope, isNewTask } = offer;

  const work = async (turn: Turn): Promise<PromptReply> => {
    const { session } = turn;
    let assessment = await assess(turn);
    const received = call.received ?? session.handedThrough;
    const fresh = assessment.notices.filter(({ id }) => id > received);
    const pause =
      session.pauseOrStop ?? fresh.findLast((item) => item.kind === "pause")?.pauseOrStop ?? null;
    const news = newsOf(fresh, assessment, given.bytes * NEWS_SHARE);
    const through = news.through ?? received;
    const stateWithin = (bytes: number): string =>
      describeVerdict(
        { ...verdictOn(turn, assessment, through, pause), session_id: session.id },
        bytes,
      );
    const stateBytes =
      Buffer.byteLength(stateWithin(given.bytes * STATE_SHARE)) + STATE_SLACK_BYTES;

    const neighbours = assessment.neighbours.filter(isLive);
    const short = compileShortBrief(offer, {
      ...basis.sources,
      shown: given.shown,
      bytes: given.bytes - stateBytes - Buffer.byteLength(`\n\n${LEAD}${news.text}`),
      hasWhole: session.lastBrief === "whole",
      warnings: [...missionWarnings(rules), ...assessment.warnings, ...pushesSince(turn)],
      neighbours: neighbours.flatMap((other) => neighbourLine(turn, other)),
    });
    if (isNewTask) session.intent = scope.intent;
    const isBehind = session.health.verdict !== "current";
    if (short.hasAllRules && (short.text !== "" || isBehind)) {
      await freeze(turn, short, scope);
      assessment = await assess(turn);
    }
    session.lastBrief = "short";
    if (session.wholeBrief) {
      const names = short.sections.map(({ name }) => name);
      session.wholeBrief.amended = [...new Set([...session.wholeBrief.amended, ...names])];
    }
    if (short.text !== "") await note(turn, "briefed", summaryOf(short, neighbours.length));
    session.handedThrough = Math.max(session.handedThrough, through);
    session.verdict = verdictOn(turn, assessment, through);

    const verdict = verdictOn(turn, assessment, through, pause);
    const body = news.text + short.text;
    const isSilent = body === "" && verdict.next_action === "CONTINUE";
    const text = `${stateWithin(stateBytes)}\n\n${body && LEAD}${body}`.trimEnd();
    return {
      ...verdict,
      session_id: session.id,
      received_through: through,
      text: isSilent ? "" : text,
      shown: short.shown,
    };
  };
  return agentTurn({ ...call, via: "hook" }, work, rules);
}

/** The oldest notices that fit. A pause, and all after it, waits for the agent's own call. */
function newsOf(
  fresh: readonly StoredNotice[],
  assessment: Assessment,
  bytes: number,
): { text: string; through: number | undefined } {
  let lines = "";
  let through: number | undefined;
  for (const notice of fresh) {
    if (notice.kind === "pause") break;
    const more =
      lines +
      sentencesOf(notice, assessment)
        .map((each) => `${bullet(each)}\n`)
        .join("");
    if (Buffer.byteLength(more) > bytes) break;
    [lines, through] = [more, notice.id];
  }
  return { text: lines && `${NEWS_HEADING}${lines}\n`, through };
}

function sentencesOf(
  notice: Exclude<StoredNotice, { kind: "pause" }>,
  { matters }: Assessment,
): string[] {
  switch (notice.kind) {
    case "decision": {
      const { title, outcome, answer, answered_by, instruction } = notice.decision;
      const said =
        answer === "" || instruction.includes(answer) ? "." : `: ${JSON.stringify(answer)}`;
      return [`${answered_by} ${outcome ?? "answered"} ${quote(title)}${said} ${instruction}`];
    }
    case "remediation": {
      const open = matters.filter((matter) => matter.id === notice.matterId && isOpen(matter));
      return remediationsIn(open).map(({ violation, fix }) => `${violation} ${fix}`);
    }
    case "overlap":
      return [describeOverlap(notice)];
    case "contract": {
      const detail = notice.change.contract_detail;
      return [
        describeChange(notice.change) + (detail ? ` It says: ${JSON.stringify(detail)}` : ""),
      ];
    }
  }
}

/** This brief settles that drift, so it must say what it was. */
function pushesSince({ session }: Turn): string[] {
  const { detail } = session.health.dimensions.repository;
  return detail === undefined ? [] : [detail];
}

function neighbourLine({ session, rules }: Turn, other: Session): string[] {
  const { session_id, repository, label, intent, files, touching } = describeNeighbour(
    session,
    other,
    rules,
  );
  const where = repository && rules.repositories.length > 1 ? `, in ${quote(repository)},` : "";
  const aim = label ?? intent;
  const symbols = touching.map(({ symbol }) => symbol);
  const parts = [
    ...(aim ? [`works on ${JSON.stringify(clipped(aim, LONGEST_NEIGHBOURS_INTENT))}`] : []),
    ...(files.length > 0 ? [`is in ${quoteSome(files)}`] : []),
    ...(symbols.length > 0 ? [`has changed ${quoteSome(symbols)}`] : []),
  ];
  return parts.length > 0 ? [`Session ${session_id}${where} ${parts.join("; ")}.`] : [];
}
