// The driver has `node:sqlite`'s interface. This gives it the one that Kysely expects, errors that
// are named as SQLite names them, and a close that lets go of the file.
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  DatabaseSync,
  type DatabaseSyncInstance,
  type StatementSyncInstance,
} from "@photostructure/sqlite";
import type { SqliteStatement } from "kysely";
import { LRUCache } from "lru-cache";
import { messageOf } from "../../model/errors.js";

const CACHED_STATEMENTS = 500;

/** The results that Madebook tells apart (sqlite.org/rescode.html), and how their messages start. */
const RESULTS: readonly (readonly [code: number, name: string, message?: string])[] = [
  [5, "SQLITE_BUSY", "database is locked"],
  [8, "SQLITE_READONLY", "attempt to write a readonly database"],
  [10, "SQLITE_IOERR", "disk I/O error"],
  [11, "SQLITE_CORRUPT", "database disk image is malformed"],
  [13, "SQLITE_FULL", "database or disk is full"],
  [14, "SQLITE_CANTOPEN", "unable to open database file"],
  [26, "SQLITE_NOTADB", "file is not a database"],
  [778, "SQLITE_IOERR_WRITE"],
  [787, "SQLITE_CONSTRAINT_FOREIGNKEY", "FOREIGN KEY constraint failed"],
  [1034, "SQLITE_IOERR_FSYNC"],
  [1546, "SQLITE_IOERR_TRUNCATE"],
  [1555, "SQLITE_CONSTRAINT_PRIMARYKEY"],
  [2067, "SQLITE_CONSTRAINT_UNIQUE", "UNIQUE constraint failed"],
  [4618, "SQLITE_IOERR_SHMOPEN"],
  [4874, "SQLITE_IOERR_SHMSIZE"],
];

/** A statement that returns rows fails with a message alone. */
function nameOf(error: Error & { errcode?: number }, sql: string): string {
  const { errcode } = error;
  if (errcode !== undefined) {
    const named = (wanted: number): string | undefined =>
      RESULTS.find(([code]) => code === wanted)?.[1];
    return named(errcode) ?? named(errcode & 0xff) ?? "SQLITE_ERROR";
  }
  const name = RESULTS.find(([, , start]) => start && messageOf(error).startsWith(start))?.[1];
  const isWrite = /^\s*(insert|update|delete)\b/i.test(sql);
  return name === "SQLITE_IOERR" && isWrite ? "SQLITE_IOERR_WRITE" : (name ?? "SQLITE_ERROR");
}

function naming<T>(sql: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ERR_SQLITE_ERROR") {
      error.code = nameOf(error, sql);
    }
    throw error;
  }
}

let collectGarbage: (() => void) | undefined;

export class SqliteFile {
  readonly #database: DatabaseSyncInstance;
  /** The only references to the driver's statements, so that `close` can drop them all. */
  readonly #statements = new LRUCache<string, { native: StatementSyncInstance; reader: boolean }>({
    max: CACHED_STATEMENTS,
  });

  constructor(path: string, timeout: number) {
    this.#database = naming("", () => new DatabaseSync(path, { timeout }));
  }

  get inTransaction(): boolean {
    return this.#database.isTransaction;
  }

  exec(sql: string): void {
    naming(sql, () => this.#database.exec(sql));
  }

  /** The value of a query's first row. No statement is left, so closing needs no collection. */
  firstValueOf(query: string): unknown {
    let value: unknown;
    this.#database.function("take", (given: unknown) => ((value = given), null));
    this.exec(`select take((${query}))`);
    return value;
  }

  prepare(sql: string): {
    readonly reader: boolean;
    all(parameters?: readonly unknown[]): Record<string, unknown>[];
    run: SqliteStatement["run"];
    iterate: SqliteStatement["iterate"];
  } {
    const all = (parameters: readonly unknown[] = []): Record<string, unknown>[] =>
      naming(sql, () => this.#statement(sql).native.all(...parameters) as object[]).map(
        // The driver's rows have no prototype.
        (row) => ({ ...row }),
      );
    return {
      reader: naming(sql, () => this.#statement(sql).reader),
      all,
      run: (parameters) => naming(sql, () => this.#statement(sql).native.run(...parameters)),
      iterate: (parameters) => all(parameters).values(),
    };
  }

  /**
   * SQLite keeps a file open and locked until its last statement is freed, and the driver frees one
   * only when it is collected. Its version 2.6 frees them on closing, but needs Node.js 22.
   * Where nothing was prepared, the file is closed on return.
   */
  async close(): Promise<void> {
    if (!this.#database.isOpen) return;
    const hasStatements = this.#statements.size > 0;
    this.#statements.clear();
    this.#database.close();
    if (!hasStatements) return;
    if (collectGarbage === undefined) {
      setFlagsFromString("--expose-gc");
      collectGarbage = runInNewContext("gc") as () => void;
    }
    collectGarbage();
    await setImmediate();
  }

  #statement(sql: string): { native: StatementSyncInstance; reader: boolean } {
    let statement = this.#statements.get(sql);
    if (statement === undefined) {
      const native = this.#database.prepare(sql);
      statement = { native, reader: native.columns().length > 0 };
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
