import { DateTime } from "luxon";
import { DAY, later, SECOND } from "~/platform/clock";
import { fullestDisk } from "~/platform/disk-space";
import { replicaCount } from "~/platform/litefs";
import type { User } from "../../accounts/user";
import type { Context } from "../../context";
import { enqueueOnce, jobsOf } from "../../jobs";
import type { Finding } from "../doctor/finding";
import { observed } from "../observations";
import { queues } from "../queues";
import { minuteOf } from "../support/describe";
import type { Figures } from "./figures";
import { recordOwnAction } from "./operators";

async function lastBackup(ctx: Context): Promise<Finding> {
  const subject = "Last backup";
  if (!ctx.settings.BUCKET_NAME) {
    const note = "Set BUCKET_NAME for daily ones. One taken with `dearly backup` is not seen here.";
    return { subject, state: "off", notes: [note] };
  }
  const name = (await observed(ctx, "backup"))?.result;
  if (!name) return { subject, state: "warn", notes: ["None seen yet. The server looks every hour."] };
  const takenAt = DateTime.fromISO(name.replace(".tar.gz", "")).toJSDate();
  const state = takenAt > later(ctx.clock.now(), -2 * DAY) ? "ok" : "FAIL";
  return { subject, state, notes: [`${minuteOf(takenAt)}: ${name}`] };
}

async function standby({ settings: { LITEFS_DIR, LITEFS_URL } }: Context): Promise<Finding> {
  const finding = (state: Finding["state"], note: string) => ({ subject: "Standby", state, notes: [note] });
  if (!LITEFS_DIR) return finding("off", "This is the only machine. A standby needs LiteFS.");
  if (!LITEFS_URL) return finding("warn", "Set LITEFS_URL to see whether there is one.");
  const replicas = await replicaCount(LITEFS_URL);
  if (replicas === undefined) return finding("warn", `LiteFS does not answer at ${LITEFS_URL}.`);
  if (replicas === 0) return finding("warn", "No machine is copying from this one, so none can take over.");
  return finding(
    "ok",
    `${replicas} ${replicas === 1 ? "machine is" : "machines are"} copying from this one.`,
  );
}

async function disk({ settings }: Context): Promise<Finding> {
  const { nearlyFull, summary } = await fullestDisk(settings);
  return { subject: "Disk", state: nearlyFull ? "FAIL" : "ok", notes: [summary] };
}

async function queueFigures(ctx: Context): Promise<Figures> {
  const now = ctx.clock.now().getTime();
  return {
    id: "queues",
    title: "Queues",
    about: "Jobs that are running, due or waiting for another try. When all is well, this is mostly empty.",
    columns: [
      ["Job", "text"],
      ["Running", "count"],
      ["Due", "count"],
      ["Retrying", "count"],
      ["Longest wait", "seconds"],
    ],
    rows: (await queues(ctx))
      .filter(({ running, due, retrying }) => running + due + retrying > 0)
      .map(({ kind, running, due, retrying, dueSince }) => [
        kind,
        running,
        due,
        retrying,
        dueSince && (now - dueSince) / SECOND,
      ]),
  };
}

async function recentAlerts({ db, clock }: Context): Promise<Finding[]> {
  const where = { raisedAt: { gt: later(clock.now(), -7 * DAY) } };
  const alerts = await db.alert.findMany({ where, orderBy: { raisedAt: "desc" } });
  return alerts.map(({ cause, advice, raisedAt }) => ({
    subject: cause.replace(/^./, (first) => first.toUpperCase()),
    state: "warn",
    notes: [minuteOf(raisedAt), ...advice.split("\n")],
  }));
}

export async function healthOf(ctx: Context) {
  const checking = (await ctx.db.job.count(jobsOf("operations.check-up"))) > 0;
  const checkUp = await observed(ctx, "checkUp");
  return {
    now: [await lastBackup(ctx), await standby(ctx), await disk(ctx)],
    alerts: await recentAlerts(ctx),
    queues: await queueFigures(ctx),
    checkUp: checkUp && { at: minuteOf(checkUp.at), findings: checkUp.result },
    checking,
  };
}

export type Health = Awaited<ReturnType<typeof healthOf>>;

export async function startCheckUp(ctx: Context, operator: User): Promise<void> {
  if (await ctx.db.job.count(jobsOf("operations.check-up"))) return;
  await recordOwnAction(ctx, operator, "run the checks");
  await enqueueOnce(ctx.db, { kind: "operations.check-up", subject: "" });
}
