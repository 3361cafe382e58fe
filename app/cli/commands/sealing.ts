import { enqueueOnce } from "~/domain/jobs";
import { askToSeal, canKeepKeys, hasBegun } from "~/domain/operations/sealing/begin";
import { COPIES_FOR_A_WIPE } from "~/domain/operations/sealing/wipe";
import { databaseBytes } from "~/platform/database/scrub";
import { fullestDisk } from "~/platform/disk-space";
import { EVERYTHING } from "~/platform/sealing/state";
import { isFinished } from "~/platform/sealing/sweep";
import { readArguments } from "../arguments";
import { withContext } from "../with-context";

export function seal(args: string[]): Promise<void> {
  readArguments(args, [], []);
  return withContext(async ({ db, settings }) => {
    if (await hasBegun(db)) return "Sealing has already begun. `dearly doctor` says how far it is.";
    if (!canKeepKeys(settings))
      throw new Error("Under LiteFS the keys need a bucket. Set BUCKET_NAME first.");
    await askToSeal(db);
    return "The server will now seal the data, and no older release will start on it. `dearly doctor` says how far it is.";
  });
}

export function wipe(args: string[]): Promise<void> {
  readArguments(args, [], []);
  return withContext(async ({ db, settings }) => {
    if ((await hasBegun(db)) && !(await isFinished(db, EVERYTHING)))
      throw new Error("The data is still being sealed. Wipe once `dearly doctor` asks for it.");
    const { freeBytes, summary } = await fullestDisk(settings);
    if (freeBytes < (COPIES_FOR_A_WIPE + 1) * (await databaseBytes(db)))
      throw new Error(
        `A wipe needs ${COPIES_FOR_A_WIPE + 1} times the database's size, and there is ${summary}.`,
      );
    await enqueueOnce(db, { kind: "operations.wipe", subject: "" });
    return 'The server will now rewrite the database file. The site waits meanwhile, and the log then says "wiped".';
  });
}
