import type { OpenedReply, StateReply } from "../../protocol/sessions/replies.js";
import type { NextAction } from "../../protocol/sessions/state.js";
import { describeVerdict } from "../../protocol/sessions/verdict-text.js";
import { refusedVerdict } from "../runtime/api.js";
import type { Checkout } from "../runtime/checkout.js";
import { readAgentSettings, usesServer } from "../runtime/settings.js";
import { StateFiles } from "../runtime/state.js";
import { type Listener, UnreportedChanges } from "../runtime/unreported.js";
import { type Answer, ConversationBriefs } from "./briefs.js";
import type { HookEvent } from "./events.js";
import { HookSession } from "./hook-session.js";
import { addedContext, backToWork, messageToPerson } from "./output.js";

const SENDS_BACK_TO_WORK: readonly NextAction[] = [
  "REMEDIATE",
  "DECISION_REQUIRED",
  "BLOCKED",
  "HARD_STOP",
];

/** Codex moves longer output to a file, and Claude Code does so at 10,000. */
const MAX_OUTPUT_BYTES = 6_000;

const BRIEF_FOLLOWS =
  "A brief comes with the prompt. If none does, call madebook_session_start with your intent before you write anything.";

const NOT_COMPARED =
  "only the paths and sizes of this turn's changes were checked. The next turn tries again.";

/** At a conversation's end, a plugin's hook gets 1.5 s, and Codex gives 3 s. */
const HURRIED_MILLISECONDS = 700;

interface Surroundings {
  readonly checkout: Checkout;
  readonly conversation: string;
  readonly environment: NodeJS.ProcessEnv;
  /** Nothing will be printed. */
  readonly isQuiet: boolean;
}

/** Handles every event but an edit. */
export async function answerEvent(
  event: HookEvent,
  { checkout, conversation, environment, isQuiet }: Surroundings,
): Promise<Answer | undefined> {
  const changes = new UnreportedChanges(checkout, conversation, {
    environment,
    hook: event.moment,
    folders: event.folders,
  });
  const briefs = new ConversationBriefs(checkout, conversation);
  const connect = (): HookSession => {
    const settings = readAgentSettings(environment);
    const client = event.fromCursor ? "cursor" : settings.client;
    return new HookSession({ ...settings, client }, checkout, conversation);
  };

  if (event.moment === "compaction") {
    briefs.forget();
    return undefined;
  }
  if (event.moment === "prompt") {
    await changes.begin();
    return briefs.give(event, connect());
  }
  if (event.moment === "start") {
    if (event.source === "compact" || event.source === "clear") briefs.forget();
    await changes.begin();
    const session = connect();
    const opened = await session.open();
    if (usesServer(environment)) await changes.prepareIndex();
    // A compaction can fall in the middle of a turn, and Cursor adds nothing to a prompt.
    const isLastChance = event.source === "compact" || event.dialect === "cursor";
    if (isLastChance && !isQuiet) return briefs.give(event, session);
    return { output: openingOutput(event, opened) };
  }

  const isOver = event.moment === "end";
  const listener: Listener = {
    report: (report) => connect().report(report),
    doNotUse: () => connect().doNotUse(),
  };
  const isHurried =
    isOver &&
    (environment.CLAUDE_PLUGIN_ROOT !== undefined || environment.MADEBOOK_CLIENT === "codex");
  const flush = (): ReturnType<UnreportedChanges["report"]> =>
    changes
      .report(listener, { isOver, ...(isHurried && { milliseconds: HURRIED_MILLISECONDS }) })
      .catch((error: unknown) => ({ reply: rethrowUnlessRefused(error) }));
  if (isOver) {
    briefs.forget();
    await flush();
    changes.end();
    await connect().close();
    return undefined;
  }

  const mayFollowUp = isPersonsTurn(event, checkout, conversation);
  const { reply, failure } = await flush();
  const verdict = reply ?? (await connect().state());
  const warning = failure && `Madebook: ${NOT_COMPARED} ${failure}`;
  if (warning) process.stderr.write(`${warning}\n`);
  const message = warning ? messageToPerson(event, warning) : undefined;
  if (!mayFollowUp || !verdict || !SENDS_BACK_TO_WORK.includes(verdict.next_action))
    return { output: message };
  return {
    output: { ...backToWork(event, describeVerdict(verdict, MAX_OUTPUT_BYTES)), ...message },
  };
}

function openingOutput(event: HookEvent, opened: OpenedReply): object {
  const isBriefDue = opened.next_action === "REBRIEF" && !event.fromCursor;
  const state = describeVerdict(
    isBriefDue ? { ...opened, instruction: BRIEF_FOLLOWS } : opened,
    MAX_OUTPUT_BYTES,
  );
  const warning = opened.checkout_warning;
  if (warning === undefined) return addedContext(event, state);
  return {
    ...addedContext(event, `${state}\n${warning}`),
    ...messageToPerson(event, `Madebook: ${warning}`),
  };
}

/** A refused report still carries a state. Its paths wait for the next try. */
function rethrowUnlessRefused(error: unknown): StateReply {
  const verdict = refusedVerdict(error);
  if (verdict === undefined || !SENDS_BACK_TO_WORK.includes(verdict.next_action)) throw error;
  return verdict;
}

/** Cursor counts follow-ups over the whole conversation: a rise means that a hook began the turn. */
function isPersonsTurn(event: HookEvent, checkout: Checkout, conversation: string): boolean {
  if (event.followUps === 0) return !event.mustStop;
  const counts = new StateFiles<number>(
    checkout,
    `.${event.dialect === "cursor" ? "own" : "other"}.json`,
  );
  const before = counts.read(conversation)?.value;
  counts.removeOld();
  counts.write(conversation, event.followUps);
  return !event.mustStop && event.followUps === before;
}
