import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { type ArchiveEntry, writeArchive } from "~/platform/backup/archive";
import { snapshotDatabase, withDatabase } from "~/platform/backup/snapshot";
import { requireRoomFor } from "~/platform/disk-space";
import type { MediaStore } from "~/platform/media/store";
import { keyNameIn, openFile } from "~/platform/sealing/files";
import { connectKeys, DESTROYED, type Keyring } from "~/platform/sealing/keyring";
import { keysNamedIn } from "~/platform/sealing/named-keys";
import type { Settings } from "~/platform/settings/settings";
import { inScratch } from "./scratch";

export const DATABASE_ENTRY = "dearly.db";

/** The key of every file that a row of this database owns. */
export function mediaKeysIn(database: string): string[] {
  const query = "SELECT id FROM Media UNION ALL SELECT id || '.small' FROM Media WHERE smallType IS NOT NULL";
  return withDatabase(database, (connection) => connection.prepare<[], string>(query).pluck().all());
}

/** Sealing can reach a file after the snapshot was taken, with a key that the backup then lacks. */
async function openableWith(names: Set<string>, keys: Keyring, key: string, file: Buffer | undefined) {
  const name = file && keyNameIn(file);
  if (!name || names.has(name)) return file;
  return (await keys.load(name)) === "missing" ? undefined : openFile(keys, key, file);
}

/** Holds everything that was acknowledged before it began. Without `files`, it holds neither media nor keys. */
export function writeBackup(settings: Settings, path: string, startedAt: Date, files?: MediaStore) {
  return inScratch(settings, async (folder) => {
    const snapshot = join(folder, DATABASE_ENTRY);
    const counts = { files: 0, missing: 0, keys: 0, missingKeys: 0 };
    const keys = connectKeys(settings);
    // Room for the snapshot, and for the archive beside it.
    requireRoomFor(settings, 2 * (await stat(settings.DATABASE_PATH)).size);
    await snapshotDatabase(settings.DATABASE_PATH, snapshot);

    async function* entries(): AsyncIterable<ArchiveEntry> {
      const names = new Set(files ? keysNamedIn(snapshot) : []);
      for (const name of names) {
        // For a divorce since the snapshot, the note stands in for the key, and a restore finishes the divorce.
        const key = await keys.store.get(name);
        const bytes = key ?? (await keys.store.get(DESTROYED + name));
        counts[bytes ? "keys" : "missingKeys"]++;
        if (bytes) yield { name: `keys/${key ? "" : DESTROYED}${name}`, size: bytes.length, chunks: [bytes] };
      }
      // Files come early, to be read before their owners can delete them.
      for (const key of files ? mediaKeysIn(snapshot) : []) {
        const bytes = await openableWith(names, keys, key, await files?.get(key));
        counts[bytes ? "files" : "missing"]++;
        if (bytes) yield { name: `media/${key}`, size: bytes.length, chunks: [bytes] };
      }
      yield { name: DATABASE_ENTRY, size: (await stat(snapshot)).size, chunks: createReadStream(snapshot) };
    }
    await writeArchive(path, { startedAt, journalled: settings.BUCKET_NAME !== undefined }, entries());
    return counts;
  });
}
