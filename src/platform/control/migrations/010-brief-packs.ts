import { sql } from "kysely";
import { type Database, isPostgres } from "../database.js";
import { optionallyOwnedBy, ownedBy, required, tableWithId } from "./columns.js";

/** The briefs that are there stay as they are, and upkeep packs them. */
export async function addBriefPacks(database: Database): Promise<void> {
  const { schema } = database;
  await tableWithId(database, "brief_packs")
    .addColumn("workspace_id", "integer", ownedBy("workspaces"))
    .addColumn("state", "text", required)
    .addColumn("characters", "integer", required)
    .addColumn("content", isPostgres(database) ? sql`bytea` : sql`blob`, required)
    .execute();
  const snapshots = schema.alterTable("context_snapshots");
  await snapshots.addColumn("pack_id", "integer", optionallyOwnedBy("brief_packs")).execute();
  await snapshots.addColumn("pack_line", "integer").execute();
  for (const [table, ...columns] of [
    ["context_snapshots", "pack_id"],
    ["brief_packs", "state", "workspace_id"],
  ] as const) {
    await schema.createIndex(`${table}_by_${columns[0]}`).on(table).columns(columns).execute();
  }
}
