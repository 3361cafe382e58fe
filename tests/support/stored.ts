import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commandSettings } from "~/cli/command-settings";
import { openDatabase } from "~/platform/database/database";
import { connectKeys } from "~/platform/sealing/keyring";

/** The database that these settings name, opened with the keys that they name. */
export function openStored(env) {
  const settings = commandSettings(env);
  return openDatabase(settings.DATABASE_PATH, { keys: connectKeys(settings) });
}

export async function storedTexts(env, where = {}) {
  const db = await openStored(env);
  const messages = await db.message
    .findMany({ where, orderBy: { id: "asc" } })
    .finally(() => db.$disconnect());
  return messages.map(({ content }) => content);
}

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** In any letter case. */
export const filesHolding = (folder, word) =>
  filesUnder(folder).filter((path) =>
    readFileSync(path, "latin1").toLowerCase().includes(word.toLowerCase()),
  );
