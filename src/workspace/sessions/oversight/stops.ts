import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { quote } from "../../../model/wording.js";
import { now } from "../../../platform/control/database.js";
import { Refusal } from "../../../platform/control/refusal.js";
import { holdersOf, haltsOn } from "../holds.js";
import type { PauseOrStop } from "../rules/protocol.js";
import { type Session, saveSession } from "../session.js";
import { note } from "../turn.js";
import { type Overseer, overseerTurn, reassessBoundBy, type Decided } from "./overseer.js";

export function pauseOrStopSession(
  by: Overseer,
  sessionId: number,
  kind: PauseOrStop["kind"],
  why: string,
): Promise<void> {
  const reason = withoutSecrets(why);
  return overseerTurn(by, sessionId, `session.${kind}`, async (turn) => {
    const { session, actor } = turn;
    if (session.ended_at !== null) throw new Refusal("conflict", `Session ${sessionId} is closed.`);
    const before = session.pauseOrStop;
    const isRetry = before?.kind === kind && before.by === actor.name && before.reason === reason;
    if (before?.kind === "stop" && kind === "pause") {
      throw new Refusal(
        "conflict",
        `Session ${sessionId} is stopped already. ${describeHalt(before)} Resume it first.`,
      );
    }
    const done = kind === "pause" ? "Paused" : "Stopped";
    if (!isRetry) {
      // A second stop is a new one, which a resume from before it does not lift.
      const earlier = before?.kind === kind ? before.reason : "";
      session.pauseOrStop = { kind, reason: reason || earlier, by: actor.name, at: now() };
      await note(turn, done.toLowerCase(), `${done}. ${reason}`.trim());
    }
    return decided(session, done.toLowerCase(), reason);
  });
}

/** Lifts the session's own pause or stop, and the stops on other sessions that bind it. */
export async function resumeSession(
  by: Overseer,
  sessionId: number,
  input: { reason: string; seen?: string | undefined },
): Promise<void> {
  const { reason, seen } = withoutSecrets(input);
  const lifted: Session[] = [];
  await overseerTurn(by, sessionId, "session.resume", async (turn) => {
    const { database, session } = turn;
    const holders = await holdersOf(database, session);
    const halts = haltsOn(session, holders);
    const unseen = halts.find(({ at }) => seen !== undefined && at > seen);
    if (unseen)
      throw new Refusal(
        "conflict",
        `${describeHalt(unseen)} That came after you looked, so nothing was lifted.`,
        { halts },
      );
    if (halts.length === 0 && session.ended_at !== null) {
      throw new Refusal("conflict", `Session ${sessionId} is closed, and has no stop to lift.`);
    }
    lifted.push(...holders.filter(({ id }) => halts.some(({ session_id }) => session_id === id)));
    for (const each of [session, ...lifted]) {
      each.pauseOrStop = each.obeyedPause = null;
      await saveSession(database, each);
      await note({ ...turn, session: each }, "resumed", `Resumed. ${reason}`.trim());
    }
    return {
      ...decided(session, "resumed", reason),
      details: { sessions: halts.map(({ session_id }) => session_id) },
    };
  });
  for (const holder of lifted) await reassessBoundBy(by, holder);
}

function decided({ id, label }: Session, outcome: string, note: string): Decided {
  return { title: label ?? `Session ${id}`, outcome, note, result: undefined };
}

function describeHalt({ kind, by, reason }: PauseOrStop): string {
  return `It was ${kind === "pause" ? "paused" : "stopped"} by ${by}${reason ? `: ${quote(reason)}` : ""}.`;
}
