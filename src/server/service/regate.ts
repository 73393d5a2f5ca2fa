// Text is gated when it is stored. This brings what was stored under older rules up to today's.
import type { Logger } from "pino";
import type { Brief } from "../../workspace/brief/brief.js";
import { fromNow, now, type Database, type Tables } from "../../platform/control/database.js";
import {
  dropOldValues,
  inJson,
  rewriteColumns,
  type Rewrite,
} from "../../platform/control/rewrite.js";
import { regateRecords, storedKeysWithSecrets } from "../../workspace/governance/regate.js";
import { withNewKeys } from "../../workspace/governance/secret-keys.js";
import { rewriteBriefs } from "../../workspace/sessions/frozen-briefs.js";
import { messageOf } from "../../model/errors.js";
import { counted } from "../../model/wording.js";
import { redact } from "../../engine/secrets/content.js";
import { mapStrings, withoutSecrets } from "../../engine/secrets/typed.js";
import { GATE_VERSION } from "../../engine/secrets/version.js";

/** Machines are upgraded one by one, and until the last is, it stores text under the old rules. */
const UPGRADE_MILLISECONDS = 24 * 60 * 60_000;

type Columns = { readonly [Table in keyof Tables]?: { [Column in keyof Tables[Table]]?: Rewrite } };

/** A repository's address and branch are missing here: it could not be fetched without them. */
function typedColumns(text: Rewrite): Columns {
  const json = inJson(text);
  return {
    organizations: { name: text },
    workspaces: { name: text },
    tokens: { name: text },
    audit_log: { actor: text, subject: text, details: json },
    branches: { error: text },
    brain_entries: {
      category: text,
      text,
      finding: text,
      found_text: text,
      folder: text,
      companion: json,
      evidence: json,
      repository_name: text,
    },
    sessions: { state: json },
    session_events: { text, actor: text },
    session_reports: { content: json },
    session_matters: { content: json, answer: json },
    session_news: { content: json },
    session_evidence: { content: json },
    pull_requests: {
      ...{ title: text, branch: text, base_branch: text, url: text },
      ...{ rules_reason: text, comparison_error: text, status_error: text },
    },
    comparisons: { content: json },
    ci_results: { name: text, url: text },
    approvals: { models: json },
  };
}

/** It runs at each start during an upgrade, and a last time when the upgrade must be over. */
export async function regateIfDue(
  database: Database,
  log: Pick<Logger, "warn">,
  moment: "start" | "upkeep",
): Promise<void> {
  const { gate_version: version, gate_again_at: againAt } = await database
    .selectFrom("installation")
    .selectAll()
    .executeTakeFirstOrThrow();
  const isNew = version < GATE_VERSION;
  const isLast = !isNew && againAt !== null && againAt <= now();
  const isRepeat = againAt !== null && moment === "start";
  if (version > GATE_VERSION || !(isNew || isLast || isRepeat)) return;

  const rewritten = await regate(database);
  if (rewritten > 0) {
    log.warn(`Took secrets out of ${counted(rewritten, "stored text")}. Older backups hold them.`);
    await dropOldValues(database).catch((error: unknown) =>
      log.warn(`Cannot compact the database, whose file may still hold them: ${messageOf(error)}`),
    );
  }
  if (!isNew && !isLast) return;
  await database
    .updateTable("installation")
    .set({
      gate_version: GATE_VERSION,
      gate_again_at: isNew ? fromNow(UPGRADE_MILLISECONDS) : null,
    })
    .where("gate_version", "=", version)
    .execute();
}

/** It can be interrupted and run again, also by several processes at once. */
async function regate(database: Database): Promise<number> {
  const keys = await storedKeysWithSecrets(database);
  const gate: Rewrite = (text) => withoutSecrets(withNewKeys(text, keys));
  let rewritten = await regateRepositoryNames(database);
  for (const [table, columns] of Object.entries(typedColumns(gate))) {
    const id = table === "approvals" ? "organization_id" : "id";
    rewritten += await rewriteColumns(database, table, columns, id);
  }
  rewritten += await rewriteBriefs(database, (stored) => regatedBrief(stored, gate));
  // Last, because only their old titles tell which keys to replace.
  return rewritten + (await regateRecords(database, gate, keys));
}

/** Names must stay distinct, so each gets its repository's id. */
async function regateRepositoryNames(database: Database): Promise<number> {
  const all = await database.selectFrom("repositories").select(["id", "name"]).execute();
  const telling = all.filter(({ name }) => withoutSecrets(name) !== name);
  for (const { id, name } of telling) {
    const safe = { name: `${withoutSecrets(name)} ${id}` };
    await database.updateTable("repositories").set(safe).where("id", "=", id).execute();
  }
  return telling.length;
}

/** Section by section, so that their lengths still add up to the text. */
function regatedBrief(stored: string, gate: Rewrite): string {
  const brief = JSON.parse(stored) as Pick<Brief, "text" | "sections">;
  let start = 0;
  const texts = brief.sections.map(({ name, characters }) => {
    const text = brief.text.slice(start, (start += characters));
    // Nobody typed that section, and its signatures would read as configuration.
    return name === "Repository" ? redact(text, "text").text : gate(text);
  });
  return JSON.stringify({
    ...mapStrings({ ...brief, text: "" }, gate),
    text: texts.join(""),
    sections: brief.sections.map((section, at) => ({ ...section, characters: texts[at]!.length })),
  });
}
