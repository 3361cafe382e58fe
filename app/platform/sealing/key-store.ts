import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { diskStore } from "../media/disk";
import { connectBucket } from "../media/s3";
import type { MediaStore } from "../media/store";
import type { Settings } from "../settings/settings";

/** The folder of keys, beside the media and never in the database. */
export interface KeyStore extends MediaStore {
  namesStarting(start: string): Promise<string[]>;
}

const keysFolder = (settings: Settings) => join(settings.DATA_DIR, "keys");

export const keysPlace = (settings: Settings) =>
  settings.BUCKET_NAME ? `keys/ in the bucket ${settings.BUCKET_NAME}` : keysFolder(settings);

/** Without this a power cut could keep the rows that a key sealed, and lose the key's name. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

export function diskKeyStore(folder: string): KeyStore {
  const files = diskStore(folder);
  return {
    ...files,
    async put(name, bytes) {
      await files.put(name, bytes);
      await syncFolder(folder);
    },
    async namesStarting(start) {
      const names = await readdir(folder).catch((error) => {
        if (error.code === "ENOENT") return [];
        throw error;
      });
      return names.filter((name) => name.startsWith(start) && !name.endsWith(".part"));
    },
  };
}

export function connectKeyStore(settings: Settings): KeyStore {
  const bucket = connectBucket(settings, "keys");
  if (!bucket) return diskKeyStore(keysFolder(settings));
  return { ...bucket, namesStarting: (start) => bucket.list(undefined, start) };
}
