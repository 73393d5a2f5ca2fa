import type { z } from "zod";
import { quote } from "../../../model/wording.js";
import type { Database } from "../../../platform/control/database.js";
import { type Page, type PageRequest, readPage } from "../../../platform/control/paging.js";
import { Refusal, notFound } from "../../../platform/control/refusal.js";
import type { ItemOf, ReplyOf } from "../../../protocol/endpoints.js";
import type { ReportInput } from "../../../protocol/sessions/inputs.js";
import type { eventSchema } from "../../../protocol/sessions/oversight.js";
import { readBrief } from "../frozen-briefs.js";
import { readSession } from "../session.js";

const QUOTING_LINE =
  /^(Approved|Rejected|Answered|Step \d+,|(Confirmed|Observed) \w+|(No longer broken: )?(Policy|Constitution rule)) "/;

/** Oldest first. */
export async function timelineOf(
  database: Database,
  sessionId: number,
  request: PageRequest,
): Promise<Page<z.infer<typeof eventSchema>>> {
  const events = database.selectFrom("session_events").selectAll();
  const page = await readPage(events.where("session_id", "=", sessionId), request);
  return { ...page, items: page.items.map((event) => ({ ...event, text: unescaped(event) })) };
}

/** Stored lines may hold a title as JSON, with its quotation marks escaped. */
function unescaped({ text }: { text: string }): string {
  return QUOTING_LINE.test(text)
    ? text.replace(
        /^([^"“\n]*)("(?:[^"\\]|\\["\\])*")/,
        (_, start: string, quoted: string) => start + quote(JSON.parse(quoted) as string),
      )
    : text;
}

type StoredReport = ItemOf<"GET /sessions/:id/reports", "reports">;
type FrozenBrief = ReplyOf<"GET /sessions/:id/brief">;

/** Oldest first. */
export async function reportsOf(
  database: Database,
  sessionId: number,
  request: PageRequest,
): Promise<Page<StoredReport>> {
  const reports = database
    .selectFrom("session_reports")
    .select(["id", "at", "reported_via", "content"]);
  const page = await readPage(reports.where("session_id", "=", sessionId), request);
  const items = page.items.map(({ content, ...columns }) => ({
    ...(JSON.parse(content) as ReportInput),
    ...columns,
  }));
  return { ...page, items };
}

/** A brief as the agent got it: the last one, unless another is asked for. */
export async function frozenBrief(
  database: Database,
  sessionId: number,
  snapshotId: number | undefined,
): Promise<FrozenBrief> {
  const id = snapshotId ?? (await readSession(database, sessionId)).briefing?.snapshotId;
  if (id === undefined) throw new Refusal("not-found", `Session ${sessionId} has had no brief.`);
  const snapshots = await database
    .selectFrom("context_snapshots")
    .select(["id", "created_at"])
    .where("session_id", "=", sessionId)
    .orderBy("id")
    .execute();
  if (snapshots.length === 0 && snapshotId === undefined) {
    const message = `The briefs of session ${sessionId} are past their retention, and have been deleted.`;
    throw new Refusal("not-found", message);
  }
  const snapshot = snapshots.find((each) => each.id === id);
  const json = snapshot && (await readBrief(database, sessionId, id));
  if (!snapshot || !json) throw notFound("context snapshot", id);
  return { ...(JSON.parse(json) as FrozenBrief), ...snapshot, snapshots };
}
