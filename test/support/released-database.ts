import { join } from "node:path";
import { Kysely, sql } from "kysely";
import { postgresDialect, sqliteDialect } from "../../src/platform/control/dialects.js";
import { createServiceTables } from "../../src/platform/control/migrations/001-service.js";
import { createGovernanceTables } from "../../src/platform/control/migrations/002-governance.js";
import { createBrainTables } from "../../src/platform/control/migrations/003-brain.js";
import { createSessionTables } from "../../src/platform/control/migrations/004-sessions.js";

const MIGRATIONS = {
  "001-service": createServiceTables,
  "002-governance": createGovernanceTables,
  "003-brain": createBrainTables,
  "004-sessions": createSessionTables,
};

/** The control database as release 0.1.0 left it. */
export async function writeReleasedDatabase(
  home: string,
  url: string | undefined,
  rows: readonly (readonly [table: string, row: object])[],
) {
  const file = join(home, "service", "control.sqlite");
  const database = new Kysely({ dialect: url ? await postgresDialect(url) : sqliteDialect(file) });
  await sql`create table migrations (name text primary key, applied_at text)`.execute(database);
  for (const [name, apply] of Object.entries(MIGRATIONS)) {
    await apply(database);
    await database.insertInto("migrations").values({ name, applied_at: "" }).execute();
  }
  // Ids are left to the database, whose counters must go on from them.
  for (const [table, row] of rows) {
    await database
      .insertInto(table)
      .values({ ...row, id: undefined })
      .execute();
  }
  await database.destroy();
}
