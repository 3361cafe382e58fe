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

const FIND_DAMAGE = `
  const { parentPort, workerData: { driver, path } } = require("node:worker_threads");
  const Database = require(driver);
  let connection, damage;
  try {
    connection = new Database(path, { fileMustExist: true });
    const verdict = connection.pragma("integrity_check(1)", { simple: true });
    if (verdict !== "ok") damage = verdict;
    else if (connection.prepare("PRAGMA foreign_key_check").get()) damage = "a row has lost its owner";
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    damage = error.message;
  } finally {
    connection?.close();
  }
  parentPort.postMessage(damage);`;

function inThread(script: string, given: Record<string, string>): Worker {
  const driver = createRequire(import.meta.url).resolve("better-sqlite3");
  return new Worker(script, { eval: true, execArgv: [], workerData: { driver, ...given } });
}

/**
 * Writes a new file with the rows of one moment, without holding up writers or this thread. Copying pages
 * would also copy the stale bytes that erased rows leave in them.
 */
export async function snapshotDatabase(from: string, to: string): Promise<void> {
  await once(inThread(VACUUM_INTO, { from, to }), "exit");
}

/** Replaces the content of `to` in one transaction, which is also the only way to write under LiteFS. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const source = new Database(from, { fileMustExist: true });
  await source.backup(to).finally(() => source.close());
}

/** Grows the file with empty pages, which later rows will fill, until it is as large as `like`. */
export function padDatabase(path: string, like: string): void {
  // Not the file's size, which leaves out the pages that are still in the write-ahead log.
  const pagesOf = (connection: Database.Database) =>
    Number(connection.pragma("page_count", { simple: true }));
  const pages = withDatabase(like, pagesOf);
  withDatabase(path, (connection) => {
    connection.exec("CREATE TABLE _padding (zeros)");
    while (pagesOf(connection) < pages) {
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

/** SQLite's first complaint about the file, if it has one. It reads every page, so it has a thread of its own. */
export async function damageIn(path: string): Promise<string | undefined> {
  const [damage] = await once(inThread(FIND_DAMAGE, { path }), "message");
  return damage;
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
