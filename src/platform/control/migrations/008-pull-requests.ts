import { sql } from "kysely";
import type { Database } from "../database.js";
import { optionallyOwnedBy, ownedBy, required, tableWithId } from "./columns.js";

export async function addPullRequestChecks(database: Database): Promise<void> {
  const { schema } = database;
  await schema.alterTable("repositories").addColumn("forge_path", "text").execute();
  const pullRequests = schema.alterTable("pull_requests");
  const texts = ["title", "base_branch", "fork", "pipeline_id", "queue_commit", "post_after"];
  for (const name of [
    ...texts,
    "compared_with",
    "comparison_error",
    "rules_state",
    "rules_reason",
  ]) {
    await pullRequests.addColumn(name, "text").execute();
  }
  await pullRequests
    .addColumn("found_session_id", "integer", (column) =>
      column.references("sessions.id").onDelete("set null"),
    )
    .execute();
  await schema
    .createTable("comparisons")
    .addColumn("id", "integer", (column) => ownedBy("pull_requests")(column).primaryKey())
    .addColumn("commits", "text", required)
    .addColumn("content", "text", required)
    .execute();
  await tableWithId(database, "ci_results")
    .addColumn("repository_id", "integer", ownedBy("repositories"))
    .addColumn("commit", "text", required)
    .addColumn("name", "text", required)
    .addColumn("passed", "integer", required)
    .addColumn("url", "text")
    .addColumn("is_new", "integer", required)
    .addColumn("received_at", "text", required)
    .addUniqueConstraint("ci_results_by_name", ["repository_id", "commit", "name"])
    .execute();
  await openMattersToPullRequests(database);
  for (const [table, ...columns] of [
    ["session_matters", "session_id", "id"],
    ["session_matters", "pull_request_id"],
    ["pull_requests", "found_session_id"],
    ["pull_requests", "head_commit"],
  ] as const) {
    await schema.createIndex(`${table}_by_${columns[0]}`).on(table).columns(columns).execute();
  }
}

/** SQLite cannot let a column be null that was not, so the column is made anew. */
async function openMattersToPullRequests(database: Database): Promise<void> {
  const matters = database.schema.alterTable("session_matters");
  await database.schema.dropIndex("session_matters_by_session_id").execute();
  await matters.addColumn("holder_id", "integer", optionallyOwnedBy("sessions")).execute();
  await sql`update session_matters set holder_id = session_id`.execute(database);
  await matters.dropColumn("session_id").execute();
  await matters.renameColumn("holder_id", "session_id").execute();
  await matters
    .addColumn("pull_request_id", "integer", optionallyOwnedBy("pull_requests"))
    .execute();
}
