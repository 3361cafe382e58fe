import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "better-sqlite3";
import { packagePath } from "../package-root";
import { FENCE } from "../sealing/state";

const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id TEXT PRIMARY KEY NOT NULL,
  checksum TEXT NOT NULL,
  finished_at DATETIME,
  migration_name TEXT NOT NULL,
  logs TEXT,
  rolled_back_at DATETIME,
  started_at DATETIME NOT NULL DEFAULT current_timestamp,
  applied_steps_count INTEGER UNSIGNED NOT NULL DEFAULT 0
)`;

function applyOnce(connection: Database, name: string, sql: string): void {
  const checksum = createHash("sha256").update(sql).digest("hex");
  const applied = connection
    .prepare("SELECT checksum FROM _prisma_migrations WHERE migration_name = ?")
    .pluck()
    .get(name);
  if (applied === checksum || applied === FENCE + checksum) return;
  if (applied) throw new Error(`Migration ${name} was edited after it was applied.`);

  connection.exec(sql);
  if (connection.prepare("PRAGMA foreign_key_check").get()) {
    throw new Error(`Migration ${name} leaves a broken foreign key.`);
  }
  connection
    .prepare(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
       VALUES (@id, @checksum, @name, @now, @now, 1)`,
    )
    .run({ id: randomUUID(), checksum, name, now: Date.now() });
}

/** Applies Prisma's migration folders without its native engine, each whole or not at all. */
export function migrate(connection: Database, folder = packagePath("prisma/migrations")): void {
  connection.exec(HISTORY_TABLE);
  // Inside a transaction this pragma does nothing, and rebuilding a table would cascade to its children.
  connection.pragma("foreign_keys = OFF");
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (!entry.isDirectory()) continue;
      const sql = readFileSync(join(folder, entry.name, "migration.sql"), "utf8");
      connection.transaction(applyOnce).immediate(connection, entry.name, sql);
    }
  } finally {
    connection.pragma("foreign_keys = ON");
  }
}
