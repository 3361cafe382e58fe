import type { Queries } from "~/platform/database/database";
import { ProviderError } from "~/services/provider-error";
import { requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import type { Events } from "../events";
import type { RunningJob } from "../jobs";
import { enqueue } from "../jobs";
import { Refusal } from "../refusal";
import { agreedWording, catchUpOnCheckouts, openCheckout } from "./checkout";
import { countingRenewals } from "./counts";
import { itemsOf, type Offer, offerIn, priceOf, sameOffer } from "./offers";
import {
  askToEnd,
  isCharging,
  isRenewing,
  isUnpaid,
  type Order,
  ordersOf,
  providerFor,
  queueSync,
} from "./orders";
import { rebuildPeriods } from "./periods";
import { type Standing, standingOf } from "./standing";
import { logProviderError, syncInTurn } from "./sync";
import { purchaseWording, renewalWording } from "./wording";

const NO_SUBSCRIPTION = "You have no subscription that renews.";
const MENDED_ELSEWHERE = "You have just paid for a new subscription, so you have not been charged again.";
const NOT_CHANGED =
  "The payment provider has not confirmed the change. If it does not show here within the hour, cancel, and choose the new plan to follow your paid days.";

/** Runs in the user's turn, and words a provider's failure. */
async function manage<T>(ctx: Context, user: User, work: () => Promise<T>): Promise<T> {
  await ctx.rates.take("checkout", user.id);
  return ctx.services.payments.inTurn(user.id, work).catch((error) => {
    if (!(error instanceof ProviderError)) throw error;
    ctx.log.error("billing.manage", error);
    const message =
      "The payment provider did not confirm that. Nothing was charged. Please try again in a few minutes.";
    throw new Refusal(message, "provider-fault");
  });
}

/** Stores the consent, and has the provider read again afterwards even if its answer is lost. */
async function noteChange(
  ctx: Context,
  order: Order,
  offer: Offer,
  cents: number,
  { now, timeZone }: Standing,
) {
  const wording = agreedWording(ctx, offer, renewalWording(offer, cents, order.renewsAt, timeZone));
  await ctx.db.$transaction(async (tx) => {
    await tx.billingConsent.create({ data: { orderId: order.id, wording, agreedAt: now } });
    await countingRenewals(tx, order.userId, now, () =>
      tx.order.update({ where: { id: order.id }, data: { stoppedAt: null, askWhy: null, checkAt: now } }),
    );
    await queueSync(tx, order.id);
  });
}

/** Stops everything that could charge the user, an open checkout included. Needs no user row. */
async function stopAll(tx: Queries, userId: string, now: Date): Promise<Order[]> {
  const orders = (await ordersOf(tx, userId)).filter(
    ({ status }) => status !== "ended" && status !== "abandoned",
  );
  await countingRenewals(tx, userId, now, async () => {
    for (const order of orders) await askToEnd(tx, order, "stop", now);
  });
  await rebuildPeriods(tx, userId, now);
  return orders;
}

export function stopRenewalJob({ db, clock, services }: Context, job: RunningJob): Promise<void> {
  return services.payments.inTurn(job.subject, () =>
    db.$transaction(async (tx) => {
      if (await job.finish(tx)) await stopAll(tx, job.subject, clock.now());
    }),
  );
}

/** The cancellation stands even while it is unconfirmed: a job goes on with it. */
export function cancelSubscription(ctx: Context, user: User) {
  const { db, clock, services } = ctx;
  return services.payments.inTurn(user.id, async () => {
    const stopped = await db.$transaction(async (tx) => {
      const orders = await stopAll(tx, user.id, clock.now());
      const renewed = orders.find(isRenewing);
      if (renewed) await tx.order.update({ where: { id: renewed.id }, data: { askWhy: true } });
      return orders;
    });
    for (const order of stopped.filter(isCharging)) {
      const synced = await syncInTurn(ctx, order).catch(logProviderError(ctx));
      if (!synced || isCharging(synced)) return "unconfirmed";
    }
    const standing = await standingOf(ctx, user);
    if (standing.cancelled) return "cancelled";
    return stopped.some(isCharging) ? "ended" : "none";
  });
}

/** Returns the provider's page if the buyer must approve the change there, or pay after a failed renewal. */
export function changePlan(ctx: Context, user: User, offer: Offer): Promise<string | undefined> {
  requireUnlocked(ctx.settings, user);
  return manage(ctx, user, async () => {
    const standing = await standingOf(ctx, user);
    const order = standing.subscription && (await syncInTurn(ctx, standing.subscription));
    if (!order || !isRenewing(order)) throw new Refusal(NO_SUBSCRIPTION, "conflict");
    if (order.status === "failing") {
      // The provider would go on asking for the old price, so a new subscription takes over.
      await catchUpOnCheckouts(ctx, user.id);
      const current = await standingOf(ctx, user);
      if (current.subscription?.id !== order.id) throw new Refusal(MENDED_ELSEWHERE, "conflict");
      return openCheckout(ctx, user.id, current, { offer, method: order.method });
    }
    await noteChange(ctx, order, offer, priceOf(offer), standing);
    const back = `${ctx.settings.APP_URL}/subscription?from=provider`;
    const { subscriptions } = providerFor(ctx, order.method);
    const approval = await subscriptions?.change(order.checkoutId, itemsOf(offer), {
      successUrl: back,
      cancelUrl: `${back}&declined=on`,
    });
    if (approval || sameOffer(offerIn(await syncInTurn(ctx, order)), offer)) return approval;
    throw new Refusal(NOT_CHANGED, "provider-fault");
  });
}

/** Not after a refund, which would leave days without access before the next renewal. */
function canBeUndone({ status, renewsAt }: Order, { paidThrough }: Standing): boolean {
  return status === "ending" && Number(renewsAt) <= Number(paidThrough);
}

/** What stands beside the button that resumes a cancelled subscription. */
export function resumeWording(order: Order, standing: Standing): string {
  const offer = offerIn(order);
  if (!canBeUndone(order, standing)) return purchaseWording(offer, order.method, standing);
  return renewalWording(offer, order.cents, order.renewsAt, standing.timeZone);
}

/** PayPal cannot undo a cancellation, so there this returns the page of a new subscription that starts later. */
export function resumeSubscription(ctx: Context, user: User): Promise<string | undefined> {
  requireUnlocked(ctx.settings, user);
  return manage(ctx, user, async () => {
    await catchUpOnCheckouts(ctx, user.id);
    const { subscription, cancelled } = await standingOf(ctx, user);
    if (subscription) return undefined;
    if (!cancelled) throw new Refusal("Your paid days have ended. Please choose a plan.", "conflict");
    const order = await syncInTurn(ctx, cancelled);
    const standing = await standingOf(ctx, user);
    if (standing.subscription) return undefined;
    const offer = offerIn(order);
    const resume = providerFor(ctx, order.method).subscriptions?.resume;
    if (!canBeUndone(order, standing) || !resume)
      return openCheckout(ctx, user.id, standing, { offer, method: order.method });

    await noteChange(ctx, order, offer, order.cents, standing);
    await ctx.db.$transaction(async (tx) => {
      for (const other of standing.orders.filter(isUnpaid))
        await askToEnd(tx, other, "withdraw", standing.now);
    });
    await resume(order.checkoutId, itemsOf(offer));
    await syncInTurn(ctx, order);
    return undefined;
  });
}

export function paymentMethodPage(ctx: Context, user: User): Promise<string> {
  return manage(ctx, user, async () => {
    const { subscription } = await standingOf(ctx, user);
    const subscriptions = subscription && providerFor(ctx, subscription.method).subscriptions;
    if (!subscriptions) throw new Refusal(NO_SUBSCRIPTION, "conflict");
    return subscriptions.paymentMethodUrl(
      subscription.checkoutId,
      `${ctx.settings.APP_URL}/subscription?from=provider`,
    );
  });
}

export function stopRenewalOnLeaving(_: Context, tx: Queries, { userId }: Events["marriageEnded"]) {
  return enqueue(tx, { kind: "billing.stop-renewal", subject: userId });
}
