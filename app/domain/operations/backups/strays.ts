import { readdir } from "node:fs/promises";
import { DAY } from "~/platform/clock";
import { mediaFolder } from "~/platform/media/connect";
import { connectBucket } from "~/platform/media/s3";
import type { Settings } from "~/platform/settings/settings";
import type { Context } from "../../context";

/** Time to notice that the wrong backup was restored. Daily backups hold no media to get back. */
export const STRAYS_KEPT = DAY;

/** Leaves out the store's folders, which hold caches that belong to nobody. */
export async function storedMedia(settings: Settings): Promise<string[]> {
  const bucket = connectBucket(settings, "media");
  if (bucket) return (await bucket.list()).filter((key) => !key.includes("/"));
  const entries = await readdir(mediaFolder(settings), { withFileTypes: true }).catch(() => []);
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}

/** Files newer than a restored backup have no row, so no erasure would find them. A new file's row comes first. */
export async function removeStrays({ db, files, settings }: Context): Promise<void> {
  for (const key of await storedMedia(settings)) {
    if (!(await db.media.count({ where: { id: key.replace(/\..*/, "") } }))) await files.remove(key);
  }
}
