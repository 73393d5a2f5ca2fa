import { MadebookError } from "../../model/errors.js";
import { lock, now, transaction, type Database } from "./database.js";
import { createServiceTables } from "./migrations/001-service.js";
import { createGovernanceTables } from "./migrations/002-governance.js";
import { createBrainTables } from "./migrations/003-brain.js";
import { createSessionTables } from "./migrations/004-sessions.js";
import { addGateColumns } from "./migrations/005-gate.js";
import { addOversightColumns } from "./migrations/006-oversight.js";
import { addBrainColumns } from "./migrations/007-brain-folders.js";
import { addPullRequestChecks } from "./migrations/008-pull-requests.js";
import { addNotifications } from "./migrations/009-notifications.js";
import { addBriefPacks } from "./migrations/010-brief-packs.js";

/** In order. A released migration never changes: add one to the end. */
const MIGRATIONS = new Map<string, (database: Database) => Promise<void>>([
  ["001-service", createServiceTables],
  ["002-governance", createGovernanceTables],
  ["003-brain", createBrainTables],
  ["004-sessions", createSessionTables],
  ["005-gate", addGateColumns],
  ["006-oversight", addOversightColumns],
  ["007-brain-folders", addBrainColumns],
  ["008-pull-requests", addPullRequestChecks],
  ["009-notifications", addNotifications],
  ["010-brief-packs", addBriefPacks],
]);

/**
 * All or nothing, and one process at a time. Kysely's own migrator takes neither a lock nor a
 * transaction on SQLite, where a server and its workers may well start together.
 */
export async function migrate(database: Database): Promise<void> {
  await transaction(database, async (migrating) => {
    await lock(migrating, "migrations");
    const applied = await appliedMigrations(migrating);
    refuseUnknown(applied);
    for (const [name, apply] of MIGRATIONS) {
      if (applied.includes(name)) continue;
      await apply(migrating);
      await migrating.insertInto("migrations").values({ name, applied_at: now() }).execute();
    }
  });
}

async function appliedMigrations(database: Database): Promise<string[]> {
  await database.schema
    .createTable("migrations")
    .ifNotExists()
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("applied_at", "text", (column) => column.notNull())
    .execute();
  const rows = await database.selectFrom("migrations").select("name").execute();
  return rows.map((row) => row.name);
}

function refuseUnknown(applied: readonly string[]): void {
  const unknown = applied.find((name) => !MIGRATIONS.has(name));
  if (unknown === undefined) return;
  throw new MadebookError(
    "storage-failed",
    `The database was upgraded by a newer Madebook (migration ${unknown}). Upgrade this one too.`,
  );
}
