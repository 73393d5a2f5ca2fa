import type { Principal } from "../../../platform/access/principal.js";
import { type Database, now } from "../../../platform/control/database.js";
import { movePlanNotification } from "../../../platform/notifications/outbox.js";
import { lastOnTask } from "../holds.js";
import { mattersOf, isOpen, saveMatter } from "../matters.js";
import { noticesOf, addNotice } from "../notices.js";
import { type Session, isLive, saveSession } from "../session.js";
import { note } from "../turn.js";

/** Work outlasts a conversation: its plan, questions and unread answers go on with the token. */
export async function takeOver(
  database: Database,
  actor: Principal,
  session: Session,
): Promise<void> {
  const earlier = await lastOnTask(database, session, session.id);
  if (earlier === undefined) return;

  // A client that was killed leaves its session live, so what a person said is passed on regardless.
  const unread = (await noticesOf(database, earlier.id)).filter(
    ({ id, kind }) => id > earlier.handedThrough && kind !== "contract" && kind !== "overlap",
  );
  for (const notice of unread) await addNotice(database, session.id, notice);
  if (earlier.pauseOrStop?.kind === "pause") session.pauseOrStop = earlier.pauseOrStop;
  if (earlier.plan?.status === "rejected") session.plan = earlier.plan;
  if (isLive(earlier)) return;

  const questions = (await mattersOf(database, earlier.id)).filter(
    (each) => isOpen(each) && each.request,
  );
  for (const matter of questions) await saveMatter(database, { ...matter, session_id: session.id });
  if (session.mission_id !== null) {
    session.plan = earlier.plan;
    await movePlanNotification(database, earlier.id, session.id);
    const plan = earlier.plan?.status === "awaiting_approval" ? null : earlier.plan;
    await saveSession(database, { ...earlier, plan, ended_at: earlier.ended_at ?? now() });
  } else if (unread.length + questions.length === 0) return;
  await note({ database, session, actor }, "took_over", `Goes on from session ${earlier.id}.`);
}
