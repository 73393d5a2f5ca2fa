import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  PostgresDialect,
  PostgresQueryCompiler,
  SqliteDialect,
  SqliteDriver,
  SqliteQueryCompiler,
  type DatabaseConnection,
  type Dialect,
} from "kysely";
import { systemCodeOf } from "../model/errors.js";

const BUSY_MILLISECONDS = 15_000;
const CONNECT_MILLISECONDS = 5_000;

/** Postgres cannot store NUL in text. Both databases replace it, so that they agree. */
function storable(value: unknown): unknown {
  return typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;
}

class SqliteCompiler extends SqliteQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(storable(value));
  }
}

class PostgresCompiler extends PostgresQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(storable(value));
  }
}

/** A deferred transaction that reads and then writes fails at once if another process wrote. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

export function sqliteDialect(path: string): Dialect {
  const config = { database: () => openSqlite(path) };
  return Object.assign(new SqliteDialect(config), {
    createDriver: () => new ImmediateDriver(config),
    createQueryCompiler: () => new SqliteCompiler(),
  });
}

async function openSqlite(path: string): Promise<Sqlite.Database> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = new Sqlite(path, { timeout: BUSY_MILLISECONDS });
  await enterWalMode(file);
  file.pragma("synchronous = normal");
  file.pragma("foreign_keys = on");
  return file;
}

/** SQLite does not wait for this lock when two processes create the file at once. */
async function enterWalMode(file: Sqlite.Database): Promise<void> {
  const deadline = Date.now() + BUSY_MILLISECONDS;
  for (;;) {
    try {
      file.pragma("journal_mode = wal");
      return;
    } catch (error) {
      if (!systemCodeOf(error)?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      await setTimeout(10);
    }
  }
}

export async function postgresDialect(url: string): Promise<Dialect> {
  const { Pool, TypeOverrides, types } = await import("pg");
  const counts = new TypeOverrides();
  counts.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString: url,
    types: counts,
    connectionTimeoutMillis: CONNECT_MILLISECONDS,
    keepAlive: true,
  });
  // A dropped connection fails the query that uses it. Unheard, it would also end the process.
  pool.on("error", () => undefined);
  pool.on("connect", (client) => client.on("error", () => undefined));
  return Object.assign(new PostgresDialect({ pool }), {
    createQueryCompiler: () => new PostgresCompiler(),
  });
}
