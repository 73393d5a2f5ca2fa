import type { Selectable, SelectQueryBuilder, Updateable } from "kysely";
import {
  lock,
  now,
  transaction,
  type Database,
  type Tables,
} from "../../platform/control/database.js";
import { notFound, Refusal } from "../../platform/control/refusal.js";
import type { BrainEntryTable } from "../../platform/control/tables/brain.js";
import type { BrainEntry, Companion } from "../../protocol/rules/brain-entry.js";
import type { BrainPart } from "../../protocol/rules/brain-parts.js";
import type { Evidence } from "./proposal.js";

export type Row = Selectable<BrainEntryTable>;

export function entryOf(row: Row): BrainEntry {
  const isOrphan = row.finding !== null && row.repository_id === null;
  return {
    id: row.id,
    version: row.version,
    part: row.part as BrainPart,
    category: row.category,
    text: row.text,
    folder: row.folder,
    companion: JSON.parse(row.companion ?? "null") as Companion | null,
    resolved: row.resolved === 1,
    status: row.status,
    author: row.author,
    repository: row.repository_name,
    evidence: JSON.parse(row.evidence) as Evidence[],
    flag: isOrphan && row.status === "confirmed" ? "evidence-gone" : row.flag,
    replaces: row.replaces,
    repository_removed: isOrphan,
    updated_at: row.updated_at,
  };
}

/** All but the proposals of repositories that are no longer connected. */
export function rowsOf(
  database: Database,
  workspaceId: number,
): SelectQueryBuilder<Tables, "brain_entries", Row> {
  return database
    .selectFrom("brain_entries")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .where((row) =>
      row.or([row("status", "!=", "proposed"), row("repository_id", "is not", null)]),
    );
}

/** People and the worker change a workspace's brain one at a time. */
export function changeBrain<T>(
  database: Database,
  workspaceId: number,
  work: (transaction: Database) => Promise<T>,
): Promise<T> {
  return transaction(database, async (changing) => {
    await lock(changing, `brain ${workspaceId}`);
    return work(changing);
  });
}

export function rowWithId(
  database: Database,
  workspaceId: number,
  id: number,
  thing: "brain entry" | "proposal",
): Promise<Row> {
  return rowsOf(database, workspaceId)
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => notFound(thing, id));
}

export function requireVersion(row: Row, expected: number | undefined): void {
  if (expected === undefined || expected === row.version) return;
  const what = row.replaces === null ? "it" : "it, or the entry that it would replace,";
  throw new Refusal(
    "conflict",
    `Brain entry ${row.id} is at version ${row.version}, not ${expected}: ${what} changed after ` +
      "you read it. Read it again, then repeat your change.",
    { current: entryOf(row) },
  );
}

/** A change that a person who had read the old row would want to know of. */
export function revise(
  database: Database,
  row: Row,
  changes: Updateable<BrainEntryTable>,
): Promise<Row> {
  return database
    .updateTable("brain_entries")
    .set({ ...changes, version: row.version + 1, updated_at: now() })
    .where("id", "=", row.id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Evidence moves with every push. That is no new version, or it would refuse people's edits. */
export async function note(
  database: Database,
  row: Row,
  changes: Pick<
    Updateable<BrainEntryTable>,
    "evidence" | "flag" | "position" | "finding" | "found_text"
  >,
): Promise<void> {
  await database.updateTable("brain_entries").set(changes).where("id", "=", row.id).execute();
}

export async function deleteRow(database: Database, id: number): Promise<void> {
  await database.deleteFrom("brain_entries").where("id", "=", id).execute();
}

/** Drops the proposed and rejected updates of an entry. */
export async function deleteUpdatesOf(database: Database, row: Row): Promise<void> {
  await database
    .deleteFrom("brain_entries")
    .where("workspace_id", "=", row.workspace_id)
    .where("replaces", "=", row.id)
    .execute();
}
