import type { z } from "zod";
import { quote } from "../../../model/wording.js";
import type { Database } from "../../../platform/control/database.js";
import { type Page, type PageRequest, readPage } from "../../../platform/control/paging.js";
import { Refusal, notFound } from "../../../platform/control/refusal.js";
import type { ItemOf, ReplyOf } from "../../../protocol/endpoints.js";
import type { ReportInput } from "../../../protocol/sessions/inputs.js";
import type { eventSchema } from "../../../protocol/sessions/oversight.js";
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
  const snapshots = database.selectFrom("context_snapshots").where("session_id", "=", sessionId);
  const { content, created_at } = await snapshots
    .select(["content", "created_at"])
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => notFound("context snapshot", id));
  const all = await snapshots.select(["id", "created_at"]).orderBy("id").execute();
  return { ...(JSON.parse(content) as FrozenBrief), id, created_at, snapshots: all };
}
