// The fixtures were written by e0fcf00, with every feature used and jobs still queued. Never regenerate them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { expect } from "vitest";
import { mediaKeysIn } from "~/domain/operations/backups/write";
import { withDatabase } from "~/platform/backup/snapshot";
import { SEALED } from "~/platform/sealing/columns";
import { filesHolding, openableFiles } from "../support/stored";

export const FIXTURES = "tests/fixtures/format-1";
export const WRITTEN_AT = new Date("2026-12-27T12:20:00Z");

export async function unpackData(DATA_DIR: string) {
  await extract({ file: `${FIXTURES}/data.tar.gz`, cwd: DATA_DIR });
}

/** The index is derived from the messages, and built anew. */
const TOLD = Object.keys(SEALED).filter((table) => table !== "MemoryTurn");

/** All that sealing must keep, read from a folder that is still plain. */
export function plainContents(folder: string) {
  const path = join(folder, "dearly.db");
  return withDatabase(path, (db) => {
    const exists = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?");
    const values = TOLD.filter((table) => exists.get(table)).map((table) => {
      const rows = db.prepare(`SELECT rowid AS place, * FROM "${table}"`).all();
      const kept = ([column, value]) => value && (column === "place" || SEALED[table].includes(column));
      return [table, rows.map((row) => Object.fromEntries(Object.entries(row).filter(kept)))];
    });
    return {
      values,
      files: mediaKeysIn(path).map((key) => [key, readFileSync(join(folder, "media", key))]),
      identityKey: db.prepare("SELECT value FROM Secret WHERE name = 'identity'").pluck().get(),
    };
  });
}

/** Leaves out what the queued jobs use up: the notice that a picture replaces, and a text on its way to the chat. */
export function lastingContents(folder: string) {
  const contents = plainContents(folder);
  const lasting = (rows) =>
    rows.filter(({ content }) => !content?.endsWith("is on its way.")).map(({ body: _, ...row }) => row);
  return { ...contents, values: contents.values.map(([table, rows]) => [table, lasting(rows)]) };
}

export async function expectWhole({ db, files }, before: ReturnType<typeof plainContents>) {
  for (const [table, rows] of before.values) {
    const opened = await db.$rows(`SELECT *, rowid + 0 AS place FROM "${table}"`);
    const byPlace = new Map(opened.map((row) => [row.place, row]));
    for (const row of rows) expect(byPlace.get(row.place), table).toMatchObject(row);
  }
  for (const [key, bytes] of before.files) expect((await files.get(key))?.equals(bytes), key).toBe(true);
  expect(await db.$identityKey()).toBe(before.identityKey);
}

/** The files that give away the fixtures' marker word, their phone number, the identity key or any media. */
export const plainFiles = (folder: string, { identityKey }) => [
  ...["Zanzibar", "2025550142", identityKey].flatMap((word) => filesHolding(folder, word)),
  ...openableFiles(folder),
];
