import type { Selectable } from "kysely";
import { WORKSPACE_OF } from "../../platform/access/guard.js";
import type { Workspace } from "../../platform/access/workspaces.js";
import { type Database, fromNow, transaction } from "../../platform/control/database.js";
import type { NotificationTable } from "../../platform/control/tables/service.js";
import { NOTIFY_JOB, readNotifier } from "../../platform/notifications/outbox.js";
import { post } from "../../platform/notifications/post.js";
import { RetryLater } from "../../platform/queue/job.js";
import { DEFAULT_ROW, findBranch } from "../repositories/branches.js";
import type { RepositoryContext } from "../repositories/context.js";
import { findRepository } from "../repositories/repository.js";
import { attentionQueue } from "../sessions/oversight/attention.js";
import { type Announcement, textOf } from "./message.js";

type Row = Selectable<NotificationTable>;

const ROWS_PER_MESSAGE = 200;
const LONGEST_BACKOFF_MILLISECONDS = 5 * 60_000;
/** After a message, in first waits for a retry. Slack takes one message a second. */
const REST = 5;
const USUAL_SERVER_URL = "http://localhost:8080";

const HOLDINGS = { matter: "matter", plan: "session", repository: "repository" } as const;
const KINDS = {
  decision: "question",
  blocker: "blocker",
  violation: "violation",
  plan: "plan",
} as const;

/** The notify job. It never gives up on what still waits, so it counts its own attempts. */
export async function deliverNotifications(context: RepositoryContext): Promise<void> {
  const { database, settings, queue } = context;
  const notifier = await readNotifier(database);
  const rows = await database
    .selectFrom("notifications")
    .selectAll()
    .orderBy("id")
    .limit(ROWS_PER_MESSAGE)
    .execute();
  if (notifier === undefined || rows.length === 0) return;
  if (settings.notifyUrl === undefined)
    throw new RetryLater("Notifications wait for a worker with MADEBOOK_NOTIFY_URL.", 10_000);
  const early = Date.parse(notifier.not_before) - Date.now();
  if (early > 0) throw new RetryLater("Notifications wait for their next turn.", early);

  const root = `${settings.publicUrl ?? notifier.server_url ?? USUAL_SERVER_URL}/console/#`;
  const items = await announcementsOf(database, rows, root);
  const workspaces = new Set(items.map(({ workspace }) => workspace.id));
  const moreUrl = `${root}/${workspaces.size === 1 ? `workspaces/${items[0]!.workspace.id}/attention` : ""}`;
  const setback =
    items.length > 0 && (await post(settings.notifyUrl, { text: textOf(items, moreUrl), items }));

  const failures = setback ? notifier.failures + 1 : 0;
  const backoff = settings.retryMilliseconds * 2 ** notifier.failures;
  const wait = setback
    ? Math.max(setback.milliseconds, Math.min(backoff, LONGEST_BACKOFF_MILLISECONDS))
    : settings.retryMilliseconds * REST;
  const untold = new Set(setback ? items.map(({ id }) => id) : []);
  const done = rows.map(({ id }) => id).filter((id) => !untold.has(id));
  await transaction(database, async (changes) => {
    if (done.length > 0)
      await changes.deleteFrom("notifications").where("id", "in", done).execute();
    if (items.length > 0) {
      const error = setback ? setback.reason : null;
      await changes
        .updateTable("notifier")
        .set({ failures, error, not_before: fromNow(wait) })
        .execute();
    }
    if (!setback && rows.length === ROWS_PER_MESSAGE) await queue.add(changes, NOTIFY_JOB);
  });
  if (setback) throw new RetryLater(`Cannot deliver notifications. ${setback.reason}`, wait);
}

/** Of the rows, those that still wait, each subject once. */
async function announcementsOf(
  database: Database,
  rows: readonly Row[],
  root: string,
): Promise<Announcement[]> {
  const byWorkspace = new Map<number, Map<string, Row>>();
  for (const row of rows) {
    const id = await WORKSPACE_OF[HOLDINGS[row.kind]](database, row.subject);
    if (id === undefined) continue;
    const known = byWorkspace.get(id) ?? new Map<string, Row>();
    byWorkspace.set(id, known.set(`${row.kind} ${row.subject}`, row));
  }
  const announcements: Announcement[] = [];
  for (const [id, known] of byWorkspace) {
    const query = database.selectFrom("workspaces").selectAll().where("id", "=", id);
    for (const workspace of await query.execute()) {
      const pages = `${root}/workspaces/${id}`;
      const found = [
        ...(await waiting(database, workspace, known, pages)),
        ...(await failing(database, [...known.values()], pages)),
      ];
      announcements.push(
        ...found.map((each) => ({ ...each, workspace: { id, name: workspace.name } })),
      );
    }
  }
  return announcements;
}

type Found = Omit<Announcement, "workspace">;

async function waiting(
  database: Database,
  workspace: Workspace,
  rows: ReadonlyMap<string, Row>,
  pages: string,
): Promise<Found[]> {
  return (await attentionQueue(database, workspace)).flatMap((item) => {
    const { kind, title, since, session, matter, pull_request } = item;
    const row = rows.get(`${matter ? "matter" : kind} ${item.id}`);
    if (row === undefined) return [];
    return {
      id: row.id,
      kind: KINDS[kind as keyof typeof KINDS],
      title,
      url: `${pages}/${session ? `sessions/${session.id}` : `pull-requests/${pull_request!.id}`}`,
      since,
      owner: session?.owner,
      session_id: session?.id,
      matter_id: matter?.id,
      pull_request,
    };
  });
}

async function failing(database: Database, rows: readonly Row[], pages: string): Promise<Found[]> {
  const found: Found[] = [];
  for (const { id, subject } of rows.filter(({ kind }) => kind === "repository")) {
    const repository = await findRepository(database, subject);
    const branch = await findBranch(database, subject, DEFAULT_ROW);
    if (!repository || !branch?.failing_since) continue;
    found.push({
      id,
      kind: "repository",
      title: `${repository.name}: ${branch.error}`,
      url: `${pages}/repositories/${subject}`,
      since: branch.failing_since,
      repository_id: subject,
    });
  }
  return found;
}
