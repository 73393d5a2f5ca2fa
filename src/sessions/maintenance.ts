import { type Database, fromNow } from "../control/database.js";
import type { Queue } from "../queue/queue.js";
import { closeSession } from "./calls/finish.js";
import { needsPosting } from "./supervised-status.js";

const GIVE_UP_AFTER_DAYS = 7;

function giveUpBefore(): string {
  return fromNow(-GIVE_UP_AFTER_DAYS * 24 * 60 * 60_000);
}

/** Closes the sessions whose client went away without a word. */
export async function closeAbandonedSessions(database: Database): Promise<void> {
  const abandoned = await database
    .selectFrom("sessions")
    .select(["id", "workspace_id"])
    .where("ended_at", "is", null)
    .where("last_seen_at", "<", giveUpBefore())
    .execute();
  const text = `Closed after ${GIVE_UP_AFTER_DAYS} days without a call.`;
  for (const session of abandoned)
    await closeSession(database, session, { name: "Madebook" }, text);
}

/** A status that the forge refused gets through once the token is set, or the commit pushed. */
export async function retryStatuses(database: Database, queue: Queue): Promise<void> {
  const failed = await database
    .selectFrom("pull_requests")
    .selectAll()
    .where("status_error", "is not", null)
    .where("changed_at", ">=", giveUpBefore())
    .execute();
  for (const { id } of failed.filter(needsPosting)) {
    await queue.add(database, { kind: "status", subject: id });
  }
}
