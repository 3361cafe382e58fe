import type Stripe from "stripe";
import { ProviderError } from "../../provider-error";
import { type Item, type Subscriptions, totalCents } from "../payment-provider";
import { idOf, type WithStripe } from "./client";
import { itemIds, lineItemsFor } from "./prices";
import { newCardOf, retrieveOrder } from "./read";

async function subscriptionOf(stripe: Stripe, sessionId: string) {
  const { subscription, schedule } = await retrieveOrder(stripe, sessionId);
  if (!subscription) throw new ProviderError("Stripe", "invalid", "the checkout has no subscription");
  return { subscription, schedule };
}

async function change(stripe: Stripe, sessionId: string, items: Item[]): Promise<undefined> {
  const { subscription, schedule: attached } = await subscriptionOf(stripe, sessionId);
  const current = subscription.items.data.map((item) => ({ price: item.price.id, quantity: 1 }));
  const wanted = await lineItemsFor(stripe, items);
  const schedule =
    attached ?? (await stripe.subscriptionSchedules.create({ from_subscription: subscription.id }));
  await stripe.subscriptionSchedules.update(schedule.id, {
    end_behavior: "release",
    proration_behavior: "none",
    phases: [
      {
        items: current,
        start_date: schedule.current_phase?.start_date,
        end_date: subscription.items.data[0]?.current_period_end,
        // Leaving this out would end a deferred start, and charge today.
        trial_end: subscription.status === "trialing" ? (subscription.trial_end ?? undefined) : undefined,
      },
      {
        items: wanted,
        duration: { interval: "month", interval_count: 1 },
        proration_behavior: "none",
        metadata: { items: items.map((item) => item.id).join("+"), cents: totalCents(items) },
      },
    ],
  });
}

async function stopRenewal(stripe: Stripe, sessionId: string): Promise<void> {
  const { subscription, schedule } = await subscriptionOf(stripe, sessionId);
  if (subscription.status === "canceled") return;
  // Stripe refuses cancellation settings while a schedule is attached.
  if (schedule) await stripe.subscriptionSchedules.release(schedule.id);
  const invoice =
    subscription.latest_invoice && (await stripe.invoices.retrieve(idOf(subscription.latest_invoice)));
  // Stripe goes on collecting an unpaid invoice unless the subscription ends now.
  if (invoice && invoice.status !== "paid") await stripe.subscriptions.cancel(subscription.id);
  else await stripe.subscriptions.update(subscription.id, { cancel_at_period_end: true });
}

async function resume(stripe: Stripe, sessionId: string, items: Item[]): Promise<void> {
  const { subscription } = await subscriptionOf(stripe, sessionId);
  const undo = subscription.cancel_at_period_end
    ? { cancel_at_period_end: false }
    : { cancel_at: "" as const };
  await stripe.subscriptions.update(subscription.id, undo);
  const current = itemIds(subscription.items.data.map((line) => idOf(line.price.product)));
  const same = items.length === current.length && items.every(({ id }) => current.includes(id));
  if (!same) await change(stripe, sessionId, items);
}

async function adoptNewCard(stripe: Stripe, sessionId: string): Promise<void> {
  const { subscription, schedule } = await subscriptionOf(stripe, sessionId);
  const card = newCardOf(subscription);
  if (!card) return;
  const method = { default_payment_method: card };
  // A schedule has its own copy, which it would put back at the change of plan.
  if (schedule) await stripe.subscriptionSchedules.update(schedule.id, { default_settings: method });
  await stripe.subscriptions.update(subscription.id, method);
  if (subscription.status !== "past_due" || !subscription.latest_invoice) return;
  await stripe.invoices.pay(idOf(subscription.latest_invoice)).catch((error) => {
    if (error.type !== "StripeCardError") throw error;
  });
}

async function paymentMethodUrl(stripe: Stripe, sessionId: string, returnUrl: string): Promise<string> {
  const { subscription } = await subscriptionOf(stripe, sessionId);
  const portal = await stripe.billingPortal.sessions.create({
    customer: idOf(subscription.customer),
    return_url: returnUrl,
    flow_data: { type: "payment_method_update" },
  });
  return portal.url;
}

export function stripeSubscriptions(withStripe: WithStripe): Subscriptions {
  return {
    createProducts: (items) =>
      withStripe(async (stripe) => (await lineItemsFor(stripe, items)).map((line) => line.price)),
    change: (id, items) => withStripe((stripe) => change(stripe, id, items)),
    stopRenewal: (id) => withStripe((stripe) => stopRenewal(stripe, id)),
    resume: (id, items) => withStripe((stripe) => resume(stripe, id, items)),
    adoptNewCard: (id) => withStripe((stripe) => adoptNewCard(stripe, id)),
    paymentMethodUrl: (id, returnUrl) => withStripe((stripe) => paymentMethodUrl(stripe, id, returnUrl)),
  };
}
