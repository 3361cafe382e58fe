import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { damageIn } from "~/platform/backup/snapshot";
import { DAY, later } from "~/platform/clock";
import { fullestDisk } from "~/platform/disk-space";
import { announcedPrimary } from "~/platform/litefs";
import { connectMedia, mediaFolder } from "~/platform/media/connect";
import { type Bucket, connectBucket } from "~/platform/media/s3";
import { StorageError } from "~/platform/media/s3-client";
import type { Settings } from "~/platform/settings/settings";
import { timeKey } from "../backups/time-key";
import { examine, type Finding } from "./finding";

async function examineDatabase({ DATABASE_PATH: path, LITEFS_DIR }: Settings): Promise<Finding> {
  const primary = LITEFS_DIR && (await announcedPrimary(LITEFS_DIR));
  if (primary)
    return { subject: "Database", state: "ok", notes: [`A standby. Check it on the primary, ${primary}.`] };
  if (!existsSync(path))
    return { subject: "Database", state: "ok", notes: [`The first start creates ${path}.`] };
  return examine(
    "Database",
    async () => {
      await access(path, constants.R_OK | constants.W_OK).catch(() => {
        throw new Error(`${path} cannot be written. Give it to the user that runs the server.`);
      });
      const damage = await damageIn(path);
      const remedy = LITEFS_DIR
        ? "Run `dearly restore latest` with a new DATABASE_PATH, then give the server that path."
        : "Stop the server, and run `dearly restore FILE --force`.";
      return damage ? [`${path} is damaged (${damage}). ${remedy}`] : [];
    },
    path,
  );
}

function storageAdvice(error: Error): string {
  if (!(error instanceof StorageError))
    return `${error.message}. Set DATA_DIR to a folder that can be written.`;
  const settings =
    error.code === "NoSuchBucket"
      ? "BUCKET_NAME and BUCKET_ADDRESSING"
      : error.status === 403
        ? "AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_REGION"
        : "AWS_ENDPOINT_URL_S3 and BUCKET_ADDRESSING";
  return `${error.message}. Check ${settings}.`;
}

async function mediaProblems(settings: Settings): Promise<string[]> {
  const files = connectMedia(settings);
  const key = `doctor-${randomUUID()}`;
  try {
    await files.put(key, Buffer.from(key));
    const read = await files.get(key);
    await files.remove(key);
    return read?.toString() === key
      ? []
      : ["A file did not come back as it was stored. Check the storage service."];
  } catch (error) {
    return [storageAdvice(error as Error)];
  }
}

async function examineDisk(settings: Settings): Promise<Finding> {
  try {
    const { nearlyFull, summary } = await fullestDisk(settings);
    if (!nearlyFull) return { subject: "Disk", state: "ok", notes: [summary] };
    return {
      subject: "Disk",
      state: "FAIL",
      notes: [`Only ${summary}. Free some space or extend the volume.`],
    };
  } catch (error) {
    return {
      subject: "Disk",
      state: "FAIL",
      notes: [`${(error as Error).message}. Check DATA_DIR and DATABASE_PATH.`],
    };
  }
}

async function examineBackups(backups: Bucket, now: Date): Promise<Finding> {
  const subject = "Backups";
  try {
    const keys = await backups.list();
    const newest = keys.at(-1);
    if (!newest)
      return { subject, state: "warn", notes: ["None yet. A running server takes one every day."] };
    if (newest > timeKey(later(now, -2 * DAY))) return { subject, state: "ok", notes: keys };
    return {
      subject,
      state: "FAIL",
      notes: [`The newest is ${newest}. Look for "operations.back-up" in the log.`],
    };
  } catch (error) {
    return { subject, state: "FAIL", notes: [storageAdvice(error as Error)] };
  }
}

export async function examineStorage(settings: Settings, now: Date): Promise<Finding[]> {
  const backups = connectBucket(settings, "backups");
  const place = settings.BUCKET_NAME ? `bucket ${settings.BUCKET_NAME}` : mediaFolder(settings);
  return [
    await examineDatabase(settings),
    await examineDisk(settings),
    await examine("Media storage", () => mediaProblems(settings), place),
    backups
      ? await examineBackups(backups, now)
      : {
          subject: "Backups",
          state: "off",
          notes: ["Set BUCKET_NAME for daily ones, or run `dearly backup FILE`."],
        },
  ];
}
