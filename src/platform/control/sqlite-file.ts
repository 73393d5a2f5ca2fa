// What is done to a SQLite file as a whole, apart from the connection that serves queries.
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { MadebookError, messageOf, systemCodeOf } from "../../model/errors.js";
import { isDamage } from "./faults.js";
import { SqliteFile } from "./sqlite-connection.js";

export type Release = () => void;

const BUSY_MILLISECONDS = 15_000;
/** Enough for a process that is just closing. */
const PATIENCE_FOR_USERS_MILLISECONDS = 500;

export function openFile(path: string, timeout = BUSY_MILLISECONDS): SqliteFile {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return new SqliteFile(path, timeout);
}

export async function withFile<T>(
  path: string,
  work: (file: SqliteFile) => T,
  timeout?: number,
): Promise<T> {
  const file = openFile(path, timeout);
  try {
    return work(file);
  } finally {
    await file.close();
  }
}

export function isBusy(error: unknown): boolean {
  return systemCodeOf(error)?.startsWith("SQLITE_BUSY") ?? false;
}

/** Reads all of the file, on a connection that has none of it cached. */
export async function damageIn(path: string): Promise<string | undefined> {
  try {
    const report = await withFile(path, (file) =>
      String(file.firstValueOf("select * from pragma_integrity_check")),
    );
    return report === "ok" ? undefined : report.replace(/^\*\*\*.*\n/, "").split("\n")[0];
  } catch (error) {
    if (!isDamage(error)) throw error;
    return messageOf(error);
  }
}

/** Exists while the database's files are being replaced, and after that was interrupted. */
export function restoreMarkerOf(path: string): string {
  return `${path}.restoring`;
}

/** Held by whatever uses the database. Any number of processes can hold it at once. */
export function holdForUse(path: string): Release {
  if (path === ":memory:") return () => undefined;
  const release = hold(path, "begin; select count(*) from sqlite_master", BUSY_MILLISECONDS);
  if (!release) {
    throw new MadebookError("storage-failed", `${path} is being restored. Try again afterwards.`);
  }
  if (!existsSync(restoreMarkerOf(path))) return release;
  release();
  throw new MadebookError(
    "storage-failed",
    `A restore of ${path} was interrupted. Nothing is lost: run \`madebook restore\` again.`,
  );
}

/** Keeps every other process out. Undefined while one uses the database. */
export function holdAlone(path: string): Release | undefined {
  const statements = "pragma journal_mode = memory; begin exclusive";
  return hold(path, statements, PATIENCE_FOR_USERS_MILLISECONDS);
}

/**
 * The lock is SQLite's own, on an empty database beside the real one. So it ends with its process,
 * reaches across containers that share the folder, and works when the real one is damaged.
 */
function hold(path: string, statements: string, timeout: number): Release | undefined {
  const lock = openFile(`${path}.lock`, timeout);
  try {
    lock.exec(statements);
  } catch (error) {
    void lock.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
  return () => {
    lock.exec("rollback");
    void lock.close();
  };
}

/** Finds a program that takes no such lock: an earlier release, or the sqlite3 shell. */
export async function isOpenElsewhere(path: string): Promise<boolean> {
  const takeAlone = (file: SqliteFile): void =>
    file.exec("pragma locking_mode = exclusive; begin exclusive; rollback");
  try {
    if (existsSync(path)) await withFile(path, takeAlone, PATIENCE_FOR_USERS_MILLISECONDS);
    return false;
  } catch (error) {
    return isBusy(error);
  }
}
