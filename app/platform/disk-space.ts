import { statfsSync } from "node:fs";
import { mkdir, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import type { Settings } from "./settings/settings";

const GIGABYTE = 1e9;

/** LiteFS ends when its disk fills, so writing stops this far short: a twentieth of the disk, at most. */
const MOST_KEPT_FREE = GIGABYTE / 2;

/** Throws as a full disk does, unless that much can be written. It looks only under LiteFS. */
export function requireRoomFor({ DATA_DIR, LITEFS_DIR }: Settings, bytes = 0): void {
  if (!LITEFS_DIR) return;
  const { bavail, blocks, bsize } = statfsSync(DATA_DIR);
  if (bavail * bsize - bytes > Math.min((blocks * bsize) / 20, MOST_KEPT_FREE)) return;
  throw new NoRoom("The disk is full, but for the room that LiteFS needs (ENOSPC).");
}

export class NoRoom extends Error {
  override name = "NoRoom";
}

/** Whichever has less room: the data folder's disk or the database's. */
export async function fullestDisk({ DATA_DIR, DATABASE_PATH, LITEFS_DIR }: Settings) {
  // LiteFS keeps the database on the volume that DATA_DIR is on.
  const folders = LITEFS_DIR ? [DATA_DIR] : [DATA_DIR, dirname(DATABASE_PATH)];
  const disks = await Promise.all(
    folders.map(async (folder) => {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const { bavail, blocks, bsize } = await statfs(folder);
      const freeBytes = bavail * bsize;
      return {
        freeBytes,
        nearlyFull: bavail < blocks / 10 && freeBytes < 5 * GIGABYTE,
        summary: `${(freeBytes / GIGABYTE).toFixed(2)} GB free in ${folder}`,
      };
    }),
  );
  return disks.reduce((a, b) => (b.freeBytes < a.freeBytes ? b : a));
}
