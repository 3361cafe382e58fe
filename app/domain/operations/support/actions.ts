// What support can do to an account. The commands and the console both come here, and show the words returned.
import { randomUUID } from "node:crypto";
import { DAY, later, MINUTE } from "~/platform/clock";
import { createLink, linkAddress, queueLink } from "../../accounts/email-links";
import { unmark } from "../../accounts/marks";
import type { User } from "../../accounts/user";
import { isCharging, ordersOf } from "../../billing/orders";
import { paidThrough, rebuildPeriods } from "../../billing/periods";
import type { PlanId } from "../../billing/plans";
import type { Context } from "../../context";
import { erase } from "../../divorce/erase";
import { enqueue } from "../../jobs";
import { Refusal } from "../../refusal";
import { tally } from "../../tally";
import { describeAccount, minuteOf } from "./describe";
import { findUserId } from "./find";
import { recordAction } from "./record";

export interface SupportCase {
  /** An email address, a phone number, an account's id or a payment's reference. */
  who: string;
  operator: string;
}

const ONE_SITTING = 10 * MINUTE;

/** For what also works on the payments of an erased account. */
async function onRecord(ctx: Context, { who, operator }: SupportCase, action: string): Promise<string> {
  const userId = await findUserId(ctx.db, who);
  await recordAction(ctx, userId, action, operator);
  return userId;
}

async function findUser({ db }: Context, who: string): Promise<User> {
  const user = await db.user.findUnique({ where: { id: await findUserId(db, who) } });
  if (!user) throw new Refusal("That account has been erased. Only its payments remain.", "missing");
  return user;
}

export async function onUser(ctx: Context, { who, operator }: SupportCase, action: string): Promise<User> {
  const user = await findUser(ctx, who);
  await recordAction(ctx, user.id, action, operator);
  return user;
}

export async function lookUp(ctx: Context, asked: SupportCase): Promise<string[][]> {
  return describeAccount(ctx, await onRecord(ctx, asked, "look up"));
}

/** For a page, which is loaded again after each action. Only the first look of a sitting is recorded. */
export async function keepLooking(ctx: Context, asked: SupportCase) {
  const { db, clock } = ctx;
  const userId = await findUserId(db, asked.who);
  const lately = { userId, operator: asked.operator, at: { gt: later(clock.now(), -ONE_SITTING) } };
  const seen = await db.supportAction.count({ where: { ...lately, action: "look up" } });
  return {
    facts: await (seen ? describeAccount(ctx, userId) : lookUp(ctx, asked)),
    user: await db.user.findUnique({ where: { id: userId }, select: { email: true, lock: true } }),
    renews: (await ordersOf(db, userId)).some((order) => isCharging(order) && !order.stoppedAt),
  };
}

interface Grant {
  days: number;
  plan?: PlanId;
  /** The same key grants once, however often it is sent. */
  key?: string;
}

/** The days follow those already paid for, so that none is wasted. */
export async function grantDays(
  ctx: Context,
  asked: SupportCase,
  { days, plan, key }: Grant,
): Promise<string> {
  const { id: userId, email } = await findUser(ctx, asked.who);
  const now = ctx.clock.now();
  const reference = `grant:${key ? [userId, key, days, plan].join() : randomUUID()}`;
  const period = await ctx.db.$transaction(async (tx) => {
    const repeat = await tx.accessPeriod.findUnique({ where: { reference } });
    if (repeat) return repeat;
    await recordAction({ ...ctx, db: tx }, userId, `grant ${days} days`, asked.operator);
    const last = await tx.accessPeriod.findFirst({ where: { userId }, orderBy: { endsAt: "desc" } });
    const startsAt = (await paidThrough(tx, userId, now)) ?? now;
    const what = plan || !last ? { plan: plan ?? "basic" } : { plan: last.plan, smsAddOn: last.smsAddOn };
    const period = await tx.accessPeriod.create({
      data: { ...what, userId, source: "grant", reference, startsAt, endsAt: later(startsAt, days * DAY) },
    });
    await rebuildPeriods(tx, userId, now);
    return period;
  });
  return `${email} has ${period.plan} from ${minuteOf(period.startsAt)} to ${minuteOf(period.endsAt)}.`;
}

export async function stopRenewal(ctx: Context, asked: SupportCase): Promise<string> {
  const userId = await onRecord(ctx, asked, "cancel renewal");
  const renewing = (await ordersOf(ctx.db, userId)).some(isCharging);
  await enqueue(ctx.db, { kind: "billing.stop-renewal", subject: userId });
  return renewing
    ? "The running server will tell the provider, and go on until it confirms. Paid days stay."
    : "That account has no subscription that renews.";
}

export async function issueResetLink(ctx: Context, asked: SupportCase): Promise<string> {
  const { id: userId, email } = await onUser(ctx, asked, "reset link");
  const link = await ctx.db.$transaction((tx) =>
    createLink(tx, { userId, email, purpose: "recovery" }, ctx.clock.now()),
  );
  return `Send this only to ${email}. It works once, for one hour:\n${await linkAddress(ctx, link)}`;
}

/** An export holds the whole chat, so from the console it goes to the user and never to the operator. */
export async function emailExport(ctx: Context, asked: SupportCase): Promise<string> {
  if (!ctx.services.mailer) {
    const advice = "Without SMTP_URL the link cannot be sent. The user can export from Settings.";
    throw new Refusal(`${advice} \`dearly export\` saves the file on the server.`, "conflict");
  }
  const { id: userId, email } = await onUser(ctx, asked, "export by email");
  await ctx.db.$transaction((tx) => queueLink(tx, { userId, email, purpose: "export" }, ctx.clock.now()));
  return `A link to the export is on its way to ${email}. It works for 24 hours.`;
}

/** Nobody should go on paying for a chat that they cannot open. An under-18 lock stays what it is. */
export async function suspendAccount(ctx: Context, asked: SupportCase): Promise<string> {
  const { id, email } = await onUser(ctx, asked, "suspend");
  await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.user.updateMany({ where: { id, lock: null }, data: { lock: "suspended" } });
    if (count) await tally(tx, "care.suspended", ctx.clock.now());
    await enqueue(tx, { kind: "billing.stop-renewal", subject: id });
  });
  return `${email} is locked out of the chat, and nothing will renew.`;
}

export async function unlockAccount(ctx: Context, asked: SupportCase): Promise<string> {
  const { id, email, lock } = await onUser(ctx, asked, "unlock");
  await ctx.db.$transaction(async (tx) => {
    await tx.user.updateMany({ where: { id }, data: { lock: null } });
    await unmark(tx, "underage", email);
  });
  return `${email} ${lock ? "is unlocked, and can resume a subscription from Settings" : "was not locked"}.`;
}

export async function eraseAccount(ctx: Context, asked: SupportCase): Promise<string> {
  const { id, email } = await onUser(ctx, asked, "erase");
  await erase(ctx, id, "deletion");
  return `Erased ${email}. The server removes the files and stops renewal: at once, or at its next start.`;
}
