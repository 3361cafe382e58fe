import { DAY, later } from "~/platform/clock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { accessOf } from "./access";
import { isOffered, methodsOnSale, offersOnSale } from "./catalogue";
import { comingOffers } from "./coming";
import { balanceOf } from "./ledger";
import { resumeWording } from "./manage";
import { dollars, METHOD_NAMES, offerIn, offerName, priceOf, sameOffer } from "./offers";
import { canTakeOver, isCharging, isPass, isUnpaid, needsPayingAgain } from "./orders";
import type { Allowance } from "./plans";
import { type Standing, standingOf } from "./standing";
import { logProviderError, syncOrder } from "./sync";
import { dateLabel, momentLabel } from "./wording";

const ALLOWANCES: [Allowance, string][] = [
  ["speechSeconds", "Voice minutes"],
  ["texts", "SMS"],
  ["albums", "Photo albums"],
  ["pictures", "Images in chat"],
  ["portraits", "Portraits"],
];

const STATES = { paid: "Paid", partRefunded: "Partly refunded", refunded: "Refunded", disputed: "Disputed" };

async function whatIsLeft(ctx: Context, user: User, now: Date) {
  const left = [];
  for (const [allowance, label] of ALLOWANCES) {
    const balance = isOffered(ctx, allowance) && (await balanceOf(ctx.db, user, allowance, now));
    if (!balance) continue;
    const unit = allowance === "speechSeconds" ? 60 : 1;
    const { quota, extraLeft } = balance;
    const window = { day: " today", month: " this month", ever: "" }[quota.per];
    const regular = Math.floor((balance.left - extraLeft) / unit);
    const extras = extraLeft ? ` (+${extraLeft} extra)` : "";
    const text = `${regular} of ${quota.amount / unit} left${window}${extras}`;
    left.push({ label, text, share: (regular * unit) / quota.amount });
  }
  return left;
}

function statusOf({ subscription, cancelled, paidThrough, orders, timeZone }: Standing): string {
  const date = (time: Date) => dateLabel(time, timeZone);
  if (subscription?.status === "failing") return `Your renewal of ${dollars(subscription.cents)} failed.`;
  if (subscription) {
    const when = subscription.renewsAt ? `on ${date(subscription.renewsAt)}` : "soon";
    return `Renews ${when} for ${dollars(subscription.cents)}, by ${METHOD_NAMES[subscription.method]}.`;
  }
  if (!paidThrough) return "Nothing renews, and you will not be charged.";
  const kind = cancelled
    ? "Cancelled. "
    : orders.some((order) => isPass(order) && order.startedAt)
      ? "30-day pass. "
      : "";
  return `${kind}You have access until ${momentLabel(paidThrough, timeZone)}, and nothing renews.`;
}

async function paymentsOf({ db }: Context, user: User) {
  const payments = await db.payment.findMany({
    where: { order: { userId: user.id } },
    include: { order: { select: { method: true } } },
    orderBy: { paidAt: "desc" },
  });
  return payments.map(({ id, paidAt, cents, plan, smsAddOn, state, unwanted, order }) => ({
    id,
    date: dateLabel(paidAt, user.timeZone),
    amount: dollars(cents),
    bought: plan ? offerName(offerIn({ plan, smsAddOn })) : "Not recognised: please contact us",
    method: METHOD_NAMES[order.method],
    state: unwanted && state === "paid" ? "Being refunded" : STATES[state],
  }));
}

/** For a user who has just been at the provider's own pages. */
export async function refreshSubscription(ctx: Context, user: User): Promise<void> {
  const { subscription } = await standingOf(ctx, user);
  if (subscription) await syncOrder(ctx, subscription).catch(logProviderError(ctx));
}

export async function overviewOf(ctx: Context, user: User) {
  const standing = await standingOf(ctx, user);
  const { now, subscription, cancelled, orders, paidThrough } = standing;
  const access = await accessOf(ctx.db, user.id, now);
  const next = subscription && offerIn(subscription);
  const upcoming = (await comingOffers(ctx.db, user.id, standing)).map(({ offer, startsAt, paid }) => {
    const [name, date] = [offerName(offer), dateLabel(startsAt, user.timeZone)];
    if (paid) return `${name}, already paid, starts on ${date}.`;
    return Number(startsAt) === Number(subscription?.renewsAt)
      ? `${name} starts with your next billing period, on ${date}.`
      : `${name} starts on ${date}, when the days of your present plan run out.`;
  });
  if (orders.some((order) => isCharging(order) && order.stoppedAt)) {
    upcoming.push(
      "We are waiting for the provider to confirm a cancellation. Anything it charges meanwhile is refunded.",
    );
  }
  if (
    orders.some((order) => isUnpaid(order) && order.status !== "open" && order.createdAt > later(now, -DAY))
  ) {
    upcoming.push("A payment is being confirmed.");
  }
  const changeable = subscription !== undefined && !user.lock;
  return {
    plan: access ? (access.preview ? "Free preview" : offerName(access)) : "No plan",
    status: statusOf(standing),
    upcoming,
    graceEnds:
      subscription?.status === "failing" && access && !paidThrough
        ? momentLabel(access.endsAt, user.timeZone)
        : undefined,
    failing: subscription?.status === "failing",
    payAgain: subscription !== undefined && needsPayingAgain(subscription),
    renewing: subscription !== undefined,
    askWhy: !subscription && orders.findLast(({ startedAt }) => startedAt)?.askWhy === true,
    hasPaidDays: paidThrough !== undefined,
    closeTo: (await ctx.db.companion.count({ where: { userId: user.id } })) ? "/chatbot" : "/settings",
    canSwitch: !user.lock && methodsOnSale(ctx).some((method) => canTakeOver(method, subscription)),
    resume: cancelled && !user.lock ? resumeWording(cancelled, standing) : undefined,
    offers: (changeable ? offersOnSale(ctx) : []).map((offer) => ({
      ...offer,
      name: offerName(offer),
      price: dollars(priceOf(offer)),
      chosen: next !== undefined && sameOffer(offer, next),
      current: access !== undefined && sameOffer(offer, access),
    })),
    left: access ? await whatIsLeft(ctx, user, now) : [],
    payments: await paymentsOf(ctx, user),
  };
}

export type Overview = Awaited<ReturnType<typeof overviewOf>>;
