import { join } from "node:path";
import { DAY, later } from "~/platform/clock";
import { type Bucket, connectBucket } from "~/platform/media/s3";
import type { Context } from "../../context";
import { JOB_KINDS } from "../../jobs";
import { raiseAlert } from "../alerts";
import { pruneJournal } from "./erasure-journal";
import { inScratch } from "./scratch";
import { timeKey } from "./time-key";
import { writeBackup } from "./write";

/** The job asks the bucket what is due, so a restart, a failover or a restore cannot upset the schedule. */
const LOOK_AT_BACKUPS_EVERY = JOB_KINDS["operations.back-up"].everyMs;

/** Media is left out: it is in the bucket already, and a copy would outlive its erasure. */
async function store({ settings, clock, log }: Context, backups: Bucket): Promise<void> {
  const startedAt = clock.now();
  const key = `${timeKey(startedAt)}.tar.gz`;
  await inScratch(settings, async (folder) => {
    await writeBackup(settings, join(folder, key), startedAt);
    await backups.upload(key, join(folder, key));
  });
  log.info("backup.stored", { key });
}

export async function backUpDaily(ctx: Context): Promise<void> {
  const { settings, clock } = ctx;
  const backups = connectBucket(settings, "backups");
  if (!backups) return;
  const dueBefore = (days: number) => timeKey(later(clock.now(), LOOK_AT_BACKUPS_EVERY - days * DAY));
  try {
    const keys = await backups.list();
    // The newest stays whatever its age, or failing backups would end in none at all.
    for (const key of keys.slice(0, -1))
      if (key < dueBefore(settings.BACKUP_KEEP_DAYS)) await backups.remove(key);
    // After a lost volume the server starts empty, and that must not become the "latest" backup.
    const waitDays = (await ctx.db.user.findFirst({ select: { id: true } })) ? 1 : settings.BACKUP_KEEP_DAYS;
    if ((keys.at(-1) ?? "") > dueBefore(waitDays)) return;
    await store(ctx, backups);
    await pruneJournal(ctx);
  } catch (error) {
    const { code = "see the log" } = error as { code?: string };
    const advice = `The daily backup failed (${code}), and is being tried again. Run \`dearly doctor\`.`;
    await raiseAlert(ctx, "a backup failed", advice);
    throw error;
  }
}
