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

const OPENABLE = /^(\xff\xd8\xff|\x89PNG|GIF8|RIFF|OggS|ID3|\xff[\xf2\xf3\xfb]|.E\xdf\xa3|....ftyp)/s;

/** Whether the bytes start as a picture or a sound does. */
export const isOpenable = (bytes) => OPENABLE.test(bytes.toString("latin1", 0, 8));

/** The built-in voices' previews are left out: they are nobody's. */
export const openableFiles = (folder) =>
  filesUnder(folder).filter((path) => !path.includes("voice-previews") && isOpenable(readFileSync(path)));
