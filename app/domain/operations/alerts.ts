import { DAY, later, MINUTE } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { fullestDisk } from "~/platform/disk-space";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";

const TIME_TO_CONFIRM = 30 * MINUTE;

type Alerting = Pick<Context, "db" | "clock" | "log">;

/** Tells the operator, once a day for each cause. */
export async function recordAlert({ clock, log }: Alerting, tx: Queries, cause: string, advice: string) {
  const raisedAt = clock.now();
  if (await tx.alert.count({ where: { cause, raisedAt: { gt: later(raisedAt, -DAY) } } })) return;
  log.info("alert", { cause, advice });
  await tx.alert.upsert({
    where: { cause },
    create: { cause, advice, raisedAt },
    update: { advice, raisedAt },
  });
  await enqueue(tx, { kind: "operations.email-alert", subject: cause });
}

/** It never throws: its caller has a fault of its own in hand. */
export function raiseAlert(ctx: Alerting, cause: string, advice: string): Promise<void> {
  return ctx.db
    .$transaction((tx) => recordAlert(ctx, tx, cause, advice))
    .catch((error) => ctx.log.error("alert.failed", error, { cause }));
}

export function alertUnknownJob(ctx: Alerting, kind: string): Promise<void> {
  const advice = `A newer release probably queued "${kind}". It waits until a release that knows it is deployed.`;
  return raiseAlert(ctx, `the job ${kind} is unknown`, advice);
}

export async function emailAlert({ db, services, settings }: Context, job: RunningJob): Promise<void> {
  const { cause, advice, raisedAt } = await db.alert.findUniqueOrThrow({ where: { cause: job.subject } });
  await services.mailer?.send({
    to: settings.ALERT_EMAIL ?? settings.SUPPORT_EMAIL,
    subject: `${settings.APP_NAME} needs attention: ${cause}`,
    text: `${advice}\n\nNoticed at ${raisedAt.toISOString()} on ${settings.APP_URL}. You get this at most once a day.`,
  });
}

async function unconfirmedCancellations({ db, clock }: Context): Promise<string | undefined> {
  const orders = await db.order.findMany({
    where: { status: { in: ["active", "failing"] }, stoppedAt: { lt: later(clock.now(), -TIME_TO_CONFIRM) } },
  });
  if (orders.length === 0) return undefined;
  return [
    "The provider has not confirmed that these subscriptions stopped. It is still being asked. If it does not answer before the next charge, cancel them in its dashboard.",
    ...orders.map(({ id, method, checkoutId }) => `${method}: ${checkoutId} (our reference ${id})`),
  ].join("\n");
}

export async function lookForTrouble(ctx: Context): Promise<void> {
  const disk = await fullestDisk(ctx.settings);
  if (disk.nearlyFull) {
    await raiseAlert(
      ctx,
      "the disk is nearly full",
      `Only ${disk.summary}. Free some space or extend the volume.`,
    );
  }
  const cancellations = await unconfirmedCancellations(ctx);
  if (cancellations) await raiseAlert(ctx, "a cancellation is unconfirmed", cancellations);
}
