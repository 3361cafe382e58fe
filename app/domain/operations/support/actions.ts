import { randomUUID } from "node:crypto";
import { DAY, later } from "~/platform/clock";
import { createLink, linkAddress } from "../../accounts/email-links";
import { unmark } from "../../accounts/marks";
import type { User } from "../../accounts/user";
import { isCharging, ordersOf } from "../../billing/orders";
import { paidThrough, rebuildPeriods } from "../../billing/periods";
import type { PlanId } from "../../billing/plans";
import type { Context } from "../../context";
import { enqueue } from "../../jobs";

/** Written before the action, so that none goes unrecorded. */
export async function recordAction(
  { db, clock, log }: Context,
  userId: string,
  action: string,
  operator: string,
) {
  await db.supportAction.create({ data: { userId, action, operator, at: clock.now() } });
  log.info("support", { userId, action, operator });
}

/** The days follow those already paid for, so that none is wasted. */
export function grantDays({ db, clock }: Context, userId: string, days: number, plan?: PlanId) {
  const now = clock.now();
  return db.$transaction(async (tx) => {
    const last = await tx.accessPeriod.findFirst({ where: { userId }, orderBy: { endsAt: "desc" } });
    const startsAt = (await paidThrough(tx, userId, now)) ?? now;
    const what = plan || !last ? { plan: plan ?? "basic" } : { plan: last.plan, smsAddOn: last.smsAddOn };
    const period = await tx.accessPeriod.create({
      data: {
        ...what,
        userId,
        source: "grant",
        reference: `grant:${randomUUID()}`,
        startsAt,
        endsAt: later(startsAt, days * DAY),
      },
    });
    await rebuildPeriods(tx, userId, now);
    return period;
  });
}

/** The server's jobs carry it to the provider. Resolves to whether anything was going to renew. */
export async function stopRenewal({ db }: Context, userId: string): Promise<boolean> {
  const renewing = (await ordersOf(db, userId)).some(isCharging);
  await enqueue(db, { kind: "billing.stop-renewal", subject: userId });
  return renewing;
}

export async function issueResetLink(ctx: Context, { id: userId, email }: User): Promise<string> {
  const link = await ctx.db.$transaction((tx) =>
    createLink(tx, { userId, email, purpose: "recovery" }, ctx.clock.now()),
  );
  return linkAddress(ctx, link);
}

/** Nobody should go on paying for a chat that they cannot open. An under-18 lock stays what it is. */
export async function suspendAccount({ db }: Context, { id }: User): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.user.updateMany({ where: { id, lock: null }, data: { lock: "suspended" } });
    await enqueue(tx, { kind: "billing.stop-renewal", subject: id });
  });
}

export async function unlockAccount({ db }: Context, { id, email }: User): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.user.updateMany({ where: { id }, data: { lock: null } });
    await unmark(tx, "underage", email);
  });
}
