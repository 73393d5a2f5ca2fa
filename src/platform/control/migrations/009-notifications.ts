import { sql } from "kysely";
import { type Database, now } from "../database.js";
import { required, tableWithId } from "./columns.js";

export async function addNotifications(database: Database): Promise<void> {
  await tableWithId(database, "notifications")
    .addColumn("kind", "text", required)
    .addColumn("subject", "integer", required)
    .execute();
  await database.schema
    .createTable("notifier")
    .addColumn("id", "integer", (column) => column.primaryKey())
    .addColumn("server_url", "text")
    .addColumn("not_before", "text", required)
    .addColumn("failures", "integer", required)
    .addColumn("error", "text")
    .execute();
  await database.schema.alterTable("branches").addColumn("failing_since", "text").execute();
  await sql`update branches set failing_since = ${now()} where error is not null`.execute(database);
}
