import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import Database from "better-sqlite3";

const VACUUM_INTO = `
  const { driver, from, to } = require("node:worker_threads").workerData;
  const source = new (require(driver))(from, { fileMustExist: true });
  try {
    source.prepare("VACUUM INTO ?").run(to);
  } catch ({ message, code }) {
    // The driver's own error loses its message on the way out of a thread.
    throw Object.assign(new Error(message), { code });
  } finally {
    source.close();
  }`;

/**
 * Writes a new file with the rows of one moment, without holding up writers or this thread. Copying pages
 * would also copy the stale bytes that erased rows leave in them.
 */
export async function snapshotDatabase(from: string, to: string): Promise<void> {
  const driver = createRequire(import.meta.url).resolve("better-sqlite3");
  await once(new Worker(VACUUM_INTO, { eval: true, execArgv: [], workerData: { driver, from, to } }), "exit");
}

/** Replaces the content of `to` in one transaction, which is also the only way to write under LiteFS. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const source = new Database(from, { fileMustExist: true });
  await source.backup(to).finally(() => source.close());
}

/** Grows the file with empty pages, which later rows will fill. */
export function padDatabase(path: string, bytes: number): void {
  withDatabase(path, (connection) => {
    const pragma = (name: string) => Number(connection.pragma(name, { simple: true }));
    connection.exec("CREATE TABLE _padding (zeros)");
    while (pragma("page_count") * pragma("page_size") < bytes) {
      connection.exec("INSERT INTO _padding VALUES (zeroblob(1 << 22))");
    }
    connection.exec("DROP TABLE _padding");
  });
}

export function withDatabase<Result>(path: string, use: (connection: Database.Database) => Result): Result {
  const connection = new Database(path, { fileMustExist: true });
  try {
    return use(connection);
  } finally {
    connection.close();
  }
}

/** SQLite's first complaint about the file, if it has one. */
export function damageIn(path: string): string | undefined {
  try {
    return withDatabase(path, (connection) => {
      const verdict = String(connection.pragma("integrity_check(1)", { simple: true }));
      if (verdict !== "ok") return verdict;
      return connection.prepare("PRAGMA foreign_key_check").get() ? "a row has lost its owner" : undefined;
    });
  } catch (error) {
    if (error instanceof Database.SqliteError) return error.message;
    throw error;
  }
}

/** Every connection to a database in WAL mode keeps a shared lock on it, even when idle. */
export function isInUse(path: string): boolean {
  try {
    withDatabase(path, (connection) =>
      connection.exec("PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK"),
    );
    return false;
  } catch (error) {
    return (error as { code?: string }).code === "SQLITE_BUSY";
  }
}
