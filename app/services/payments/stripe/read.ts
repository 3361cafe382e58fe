import type Stripe from "stripe";
import {
  type OrderStatus,
  type PaymentState,
  type ProviderPayment,
  type Snapshot,
  totalCents,
} from "../payment-provider";
import { fromSeconds, idOf } from "./client";
import { itemIds } from "./prices";

export async function retrieveOrder(stripe: Stripe, sessionId: string) {
  const session = await stripe.checkout.sessions.retrieve(sessionId, {
    expand: ["subscription.schedule", "subscription.customer"],
  });
  const subscription = session.subscription as Stripe.Subscription | null;
  const schedule = (subscription?.schedule ?? null) as Stripe.SubscriptionSchedule | null;
  return { session, subscription, schedule };
}

/** The portal saves a card as the customer's default, and the subscription's own default wins over that. */
export function newCardOf({ customer, default_payment_method: inUse }: Stripe.Subscription) {
  const saved = (customer as Stripe.Customer).invoice_settings?.default_payment_method;
  return saved && inUse && idOf(saved) !== idOf(inUse) ? idOf(saved) : undefined;
}

function statusOf({ status, cancel_at, cancel_at_period_end }: Stripe.Subscription): OrderStatus {
  if (status === "incomplete") return "processing";
  if (status === "incomplete_expired") return "abandoned";
  if (status === "canceled") return "ended";
  if (status !== "active" && status !== "trialing") return "failing";
  // A cancellation made in Stripe's own portal sets only the date.
  return cancel_at_period_end || cancel_at ? "ending" : "active";
}

function renewalOf(subscription: Stripe.Subscription, schedule: Stripe.SubscriptionSchedule | null) {
  const lines = subscription.items.data;
  const end = lines[0]?.current_period_end;
  const at = end ? fromSeconds(end) : undefined;
  const change = schedule?.phases.find((phase) => phase.start_date === end)?.metadata;
  if (change?.items) return { items: change.items.split("+"), cents: Number(change.cents), at };
  return {
    items: itemIds(lines.map((line) => idOf(line.price.product))),
    cents: totalCents(lines.map((line) => ({ cents: line.price.unit_amount ?? 0 }))),
    at,
  };
}

const MONEY_KEPT: Stripe.Dispute.Status[] = ["won", "warning_closed"];

async function stateOf(stripe: Stripe, charge: Stripe.Charge | undefined): Promise<PaymentState> {
  if (charge?.refunded) return "refunded";
  if (charge?.disputed) {
    const disputes = await stripe.disputes.list({ charge: charge.id });
    if (disputes.data.some((dispute) => !MONEY_KEPT.includes(dispute.status))) return "disputed";
  }
  return charge?.amount_refunded ? "partRefunded" : "paid";
}

async function paymentsOf(stripe: Stripe, subscription: Stripe.Subscription): Promise<ProviderPayment[]> {
  const [invoices, charges] = await Promise.all([
    stripe.invoices
      .list({ subscription: subscription.id, status: "paid", limit: 100, expand: ["data.payments"] })
      .autoPagingToArray({ limit: 1000 }),
    stripe.charges
      .list({ customer: idOf(subscription.customer), limit: 100 })
      .autoPagingToArray({ limit: 1000 }),
  ]);
  const payments: ProviderPayment[] = [];
  for (const invoice of invoices) {
    // The days before a deferred first charge are billed at nothing, and a proration buys no new days.
    const lines = invoice.lines.data.filter((line) => {
      return line.amount > 0 && line.parent?.subscription_item_details?.proration === false;
    });
    if (!lines[0]) continue;
    const intent = invoice.payments?.data.find((payment) => payment.status === "paid")?.payment
      .payment_intent;
    const id = idOf(intent ?? invoice);
    const charge = charges.find((charge) => charge.paid && charge.payment_intent === id);
    payments.push({
      id,
      cents: invoice.amount_paid,
      paidAt: fromSeconds(invoice.status_transitions.paid_at ?? invoice.created),
      state: await stateOf(stripe, charge),
      items: itemIds(lines.map((line) => line.pricing?.price_details?.product)),
      cycle: { start: fromSeconds(lines[0].period.start), end: fromSeconds(lines[0].period.end) },
    });
  }
  return payments;
}

export async function readOrder(stripe: Stripe, sessionId: string): Promise<Snapshot> {
  const { session, subscription, schedule } = await retrieveOrder(stripe, sessionId);
  if (!subscription) {
    const unpaid = session.status === "open" ? "open" : "abandoned";
    return { status: session.status === "complete" ? "processing" : unpaid, payments: [] };
  }
  return {
    status: statusOf(subscription),
    renewal: renewalOf(subscription, schedule),
    payments: await paymentsOf(stripe, subscription),
    hasNewCard: newCardOf(subscription) !== undefined,
  };
}
