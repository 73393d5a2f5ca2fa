import type { Selectable } from "kysely";
import type { z } from "zod";
import { quote } from "../../model/wording.js";
import { type Database, now } from "../../platform/control/database.js";
import type { MatterTable } from "../../platform/control/tables/sessions.js";
import { notify } from "../../platform/notifications/outbox.js";
import type { Matter, remediationSchema } from "../../protocol/sessions/matters.js";
import { summarize } from "../governance/violations.js";
import type { OpenFinding } from "./rules/protocol.js";

type Content = Pick<Matter, "request" | "violation">;

export function matterIn({ content, answer, ...columns }: Selectable<MatterTable>): Matter {
  const { request, violation } = JSON.parse(content) as Content;
  return {
    ...columns,
    title: violation ? summarize(violation) : request!.title,
    request,
    violation,
    answer: JSON.parse(answer ?? "null") as Matter["answer"],
  };
}

export async function mattersOf(database: Database, sessionId: number): Promise<Matter[]> {
  const rows = database.selectFrom("session_matters").selectAll().orderBy("id");
  return (await rows.where("session_id", "=", sessionId).execute()).map(matterIn);
}

export async function mattersOfPullRequest(database: Database, id: number): Promise<Matter[]> {
  const rows = database.selectFrom("session_matters").selectAll().orderBy("id");
  return (await rows.where("pull_request_id", "=", id).execute()).map(matterIn);
}

export async function raiseMatter(
  database: Database,
  holder: { session_id: number } | { pull_request_id: number },
  content: Content,
): Promise<Matter> {
  const row = await database
    .insertInto("session_matters")
    .values({
      ...holder,
      status: "open",
      content: JSON.stringify(content),
      raised_at: now(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  const matter = matterIn(row);
  if (waitsForPerson(matter)) await notify(database, "matter", matter.id);
  return matter;
}

export async function saveMatter(database: Database, matter: Matter): Promise<void> {
  const { id, session_id, status, request, violation, answer } = matter;
  if (waitsForPerson(matter)) {
    // What was the agent's to fix needs a person once its policy has been made stricter.
    const row = database.selectFrom("session_matters").selectAll().where("id", "=", id);
    const before = matterIn(await row.executeTakeFirstOrThrow());
    if (!waitsForPerson(before)) await notify(database, "matter", id);
  }
  await database
    .updateTable("session_matters")
    .set({
      session_id,
      status,
      content: JSON.stringify({ request, violation }),
      answer: answer && JSON.stringify(answer),
    })
    .where("id", "=", id)
    .execute();
}

export function isOpen(matter: Matter): boolean {
  return matter.status === "open";
}

/** What an open violation asks of the agent. Once a lead has rejected it, that is to undo it. */
export function findingOf(matter: Matter): OpenFinding | undefined {
  const { violation, answer, title } = matter;
  if (!isOpen(matter) || violation === undefined || violation.action === "warn") return undefined;
  const { action, fix, subjects } = violation;
  if (answer === null) return { action, summary: title, fix, subjects };
  const summary = `${title} A lead did not allow it${answer.text ? `: ${quote(answer.text)}` : "."}`;
  return { action: "remediate", summary, fix, subjects };
}

export function waitsForPerson(matter: Matter): boolean {
  return isOpen(matter) && findingOf(matter)?.action !== "remediate";
}

export function remediationsIn(matters: readonly Matter[]): z.infer<typeof remediationSchema>[] {
  return matters.flatMap((matter) => {
    const finding = findingOf(matter);
    if (finding?.action !== "remediate") return [];
    return [{ matter_id: matter.id, violation: finding.summary, fix: finding.fix }];
  });
}
