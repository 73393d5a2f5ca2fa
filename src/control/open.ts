import { Kysely } from "kysely";
import { MadebookError, messageOf, systemCodeOf } from "../model/errors.js";
import type { DatabaseSettings } from "../settings/service.js";
import type { Database, Tables } from "./database.js";
import { postgresDialect, sqliteDialect } from "./dialects.js";
import { migrate } from "./migrate.js";

/** Opens the control database and brings its tables up to date. */
export async function openDatabase(settings: DatabaseSettings): Promise<Database> {
  const onPostgres = settings.kind === "postgres";
  const dialect = onPostgres ? await postgresDialect(settings.url) : sqliteDialect(settings.path);
  const database = new Kysely<Tables>({ dialect });
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.destroy();
    if (error instanceof MadebookError) throw error;
    const place = onPostgres ? "that DATABASE_URL names" : `at ${settings.path}`;
    const cause = messageOf(error) || systemCodeOf(error);
    throw new MadebookError("storage-failed", `Cannot open the database ${place}: ${cause}.`, {
      cause: error,
    });
  }
}
