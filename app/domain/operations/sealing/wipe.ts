import { join } from "node:path";
import { copyDatabase, padDatabase, snapshotDatabase } from "~/platform/backup/snapshot";
import { databaseBytes, rewriteFile, wipeLog } from "~/platform/database/scrub";
import { requireRoomFor } from "~/platform/disk-space";
import { EVERYTHING, SPARE_ROOM } from "~/platform/sealing/state";
import { isFinished, markFinished } from "~/platform/sealing/sweep";
import type { Context } from "../../context";
import { inScratch } from "../backups/scratch";

/** The copy, the write-ahead log and LiteFS's own log each hold every page. */
export const COPIES_FOR_A_WIPE = 3;

/** What VACUUM does, but the file keeps its size, as LiteFS needs. */
async function rewriteAtSameSize({ db, settings }: Context): Promise<void> {
  const { DATABASE_PATH } = settings;
  await inScratch(settings, (folder) =>
    db.$alone(async () => {
      const copy = join(folder, "copy.db");
      await snapshotDatabase(DATABASE_PATH, copy);
      padDatabase(copy, DATABASE_PATH);
      await copyDatabase(copy, DATABASE_PATH);
    }),
  );
}

/** Rewrites every page of the database file, at the operator's word. The site waits meanwhile. */
export async function wipeSpareRoom(ctx: Context): Promise<void> {
  const { db, settings, log } = ctx;
  const isSealed = await isFinished(db, EVERYTHING);
  requireRoomFor(settings, COPIES_FOR_A_WIPE * (await databaseBytes(db)));
  await (settings.LITEFS_DIR ? rewriteAtSameSize(ctx) : rewriteFile(db));
  if (isSealed) await markFinished(db, SPARE_ROOM);
  await wipeLog(db);
  log.info("wiped");
}
