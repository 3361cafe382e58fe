import { DAY, HOUR } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { databaseBytes, rewriteFile, wipeLog } from "~/platform/database/scrub";
import { EVERYTHING, SPARE_ROOM } from "~/platform/sealing/state";
import { isFinished, markFinished } from "~/platform/sealing/sweep";
import type { Context } from "./context";
import { enqueueOnce, type RunningJob } from "./jobs";

/** The largest database, in megabytes, that each cause may pause for a rewrite. A larger one waits for the night. */
export const REWRITE_UP_TO = { deletion: 10, erasure: 200, account: 10, sealing: 200, night: Infinity };
type Cause = keyof typeof REWRITE_UP_TO;
const NIGHT_IN_AMERICA = 9 * HOUR;

/** Call it in the transaction that deletes what a user wrote. */
export function scrubSoon(tx: Queries, cause: Exclude<Cause, "night"> = "deletion"): Promise<void> {
  return enqueueOnce(tx, { kind: "messages.scrub", subject: cause });
}

/** Removes the last traces of deleted rows from the database's files. */
export async function scrub({ db, clock, settings }: Context, { subject }: RunningJob): Promise<void> {
  const megabytes = REWRITE_UP_TO[subject as Cause] ?? REWRITE_UP_TO.deletion;
  try {
    // LiteFS crashes on a commit that shrinks the file.
    if (settings.LITEFS_DIR) return;
    // What a marriage's rows leave behind is sealed, and after a divorce its key is gone.
    const leavesOnlySealed = ["deletion", "erasure"].includes(subject) && (await isFinished(db, SPARE_ROOM));
    if (leavesOnlySealed && subject === "erasure") return;
    if ((await databaseBytes(db)) <= megabytes * 2 ** 20) {
      const isSealed = await isFinished(db, EVERYTHING);
      await rewriteFile(db);
      if (isSealed) await markFinished(db, SPARE_ROOM);
      return;
    }
    if (leavesOnlySealed) return;
    const nextNight = Math.ceil((clock.now().getTime() - NIGHT_IN_AMERICA) / DAY) * DAY + NIGHT_IN_AMERICA;
    await enqueueOnce(db, { kind: "messages.scrub", subject: "night", runAt: new Date(nextNight) });
  } finally {
    await wipeLog(db);
  }
}
