import { readFile } from "node:fs/promises";
import { join } from "node:path";
import Database from "better-sqlite3";

/** The `host:port` that litefs.yml has the primary announce. Only a connected replica has this file. */
export async function announcedPrimary(litefsDir: string): Promise<string | undefined> {
  try {
    return (await readFile(join(litefsDir, ".primary"), "utf8")).trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** A replica that has lost its primary announces nobody either, so only a write proves the lease. */
export function acceptsWrites(databasePath: string): boolean {
  let connection: Database.Database | undefined;
  try {
    connection = new Database(databasePath, { timeout: 100 });
    connection.pragma(`user_version = ${connection.pragma("user_version", { simple: true })}`);
    return true;
  } catch (error) {
    if (error instanceof Database.SqliteError) return false;
    throw error;
  } finally {
    connection?.close();
  }
}

/** The last transaction that this machine has, and the database's checksum after it. */
export function positionOf(databasePath: string): Promise<string | undefined> {
  return readFile(`${databasePath}-pos`, "utf8").then(
    (text) => text.trim(),
    () => undefined,
  );
}

/** How many machines are copying from this one, whatever release they run. Undefined if LiteFS cannot be asked. */
export async function replicaCount(litefsUrl: string | undefined): Promise<number | undefined> {
  if (!litefsUrl) return undefined;
  const metrics = await fetch(new URL("/metrics", litefsUrl), { signal: AbortSignal.timeout(1000) })
    .then((response) => response.text())
    .catch(() => "");
  const [, count] = /^litefs_http_stream_count (\d+)$/m.exec(metrics) ?? [];
  return count === undefined ? undefined : Number(count);
}
