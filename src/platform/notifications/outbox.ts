// What people have yet to be told of. A row only names its subject: the words are read when it is
// sent, so that nothing is announced which has been settled meanwhile.
import type { Selectable } from "kysely";
import { type Database, fromNow, now, transaction } from "../control/database.js";
import type { NotificationTable, NotifierTable } from "../control/tables/service.js";
import { type Job, WHOLE_SERVICE } from "../queue/job.js";
import { wantJob } from "../queue/rows.js";

export const NOTIFY_JOB: Job = { kind: "notify", subject: WHOLE_SERVICE };

/** What else comes within this time goes into the same message. */
const GATHER_MILLISECONDS = 2_000;

/** Undefined while nobody is to be told. */
export function readNotifier(database: Database): Promise<Selectable<NotifierTable> | undefined> {
  return database.selectFrom("notifier").selectAll().executeTakeFirst();
}

/** Pass the transaction of the cause. */
export async function notify(
  database: Database,
  kind: NotificationTable["kind"],
  subject: number,
): Promise<void> {
  const notifier = await readNotifier(database);
  if (notifier === undefined) return;
  await database.insertInto("notifications").values({ kind, subject }).execute();
  const gathered = fromNow(GATHER_MILLISECONDS);
  const { not_before } = notifier;
  await wantJob(database, NOTIFY_JOB, not_before > gathered ? not_before : gathered);
}

/** A plan that another session takes over is no news, but must not go untold. */
export async function movePlanNotification(
  database: Database,
  from: number,
  to: number,
): Promise<void> {
  await database
    .updateTable("notifications")
    .set({ subject: to })
    .where((row) => row.and({ kind: "plan", subject: from }))
    .execute();
}

/** The address may have been mended since the last try, so what waits is tried at once. */
export function startNotifying(database: Database, serverUrl: string | undefined): Promise<void> {
  return transaction(database, async (changes) => {
    const fresh = { not_before: now(), failures: 0, server_url: serverUrl };
    await changes
      .insertInto("notifier")
      .values({ id: 1, ...fresh })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(fresh))
      .execute();
    await wantJob(changes, NOTIFY_JOB, now());
  });
}

/** Says whether it was on. */
export function stopNotifying(database: Database): Promise<boolean> {
  return transaction(database, async (changes) => {
    const { numDeletedRows } = await changes.deleteFrom("notifier").executeTakeFirst();
    await changes.deleteFrom("notifications").execute();
    return numDeletedRows > 0n;
  });
}
