import type Stripe from "stripe";
import { SECOND } from "~/platform/clock";
import {
  amountOf,
  type Customer,
  type Invoice,
  type Paid,
  type Price,
  type Schedule,
  type Session,
  type StripeDesk,
  type Subscription,
} from "./state";

/** Part of one of the SDK's types, so the compiler checks every field name and value that is sent. */
type Some<T> = T extends (infer Element)[]
  ? Some<Element>[]
  : T extends object
    ? { [K in keyof T]?: Some<T[K]> }
    : T;

export const seconds = (time: number) => Math.floor(time / SECOND);

export const list = <T>(data: T[]) => ({ object: "list" as const, data, has_more: false });

export function priceView({ id, product, cents, lookupKey }: Price): Some<Stripe.Price> {
  return {
    id,
    object: "price",
    active: true,
    product,
    currency: "usd",
    unit_amount: cents,
    lookup_key: lookupKey ?? null,
    recurring: { interval: "month", interval_count: 1 },
  };
}

export function sessionView(desk: StripeDesk, session: Session): Some<Stripe.Checkout.Session> {
  const settled = session.trialEnd ? "no_payment_required" : "paid";
  return {
    id: session.id,
    object: "checkout.session",
    mode: "subscription",
    status: session.status,
    payment_status: session.status === "complete" ? settled : "unpaid",
    client_reference_id: session.reference ?? null,
    customer: session.customer,
    subscription: session.subscription ?? null,
    expires_at: seconds(session.expiresAt),
    metadata: {},
    url: session.status === "open" ? `${desk.pagesUrl}/checkout/${session.id}` : null,
  };
}

export function customerView({ id, metadata, card }: Customer): Some<Stripe.Customer> {
  return { id, object: "customer", metadata, invoice_settings: { default_payment_method: card ?? null } };
}

export function subscriptionView(subscription: Subscription): Some<Stripe.Subscription> {
  const period = {
    current_period_start: seconds(subscription.periodStart),
    current_period_end: seconds(subscription.periodEnd),
  };
  return {
    id: subscription.id,
    object: "subscription",
    status: subscription.status,
    customer: subscription.customer,
    metadata: subscription.metadata,
    default_payment_method: subscription.card ?? subscription.id.replace("sub", "pm"),
    cancel_at_period_end: subscription.cancelAtPeriodEnd,
    cancel_at: subscription.cancelAtPeriodEnd ? period.current_period_end : null,
    trial_end: subscription.invoices[0]?.trial ? seconds(subscription.anchor) : null,
    latest_invoice: subscription.invoices.at(-1)?.id ?? null,
    schedule: subscription.schedule?.id ?? null,
    // Stripe promises no order, so the add-on comes first here.
    items: list(
      subscription.prices.toReversed().map((price) => ({ price: priceView(price), quantity: 1, ...period })),
    ),
  };
}

export function scheduleView(
  subscription: Subscription,
  schedule: Schedule,
): Some<Stripe.SubscriptionSchedule> {
  const phases = schedule.phases.map(({ start, end, prices, metadata }) => ({
    start_date: seconds(start),
    end_date: seconds(end),
    items: prices.map(({ id }) => ({ price: id, quantity: 1 })),
    metadata,
  }));
  const current = phases.find(({ end_date }) => end_date > seconds(subscription.periodStart));
  return {
    id: schedule.id,
    object: "subscription_schedule",
    status: subscription.schedule ? "active" : "released",
    subscription: subscription.schedule ? subscription.id : null,
    end_behavior: "release",
    current_phase: current ? { start_date: current.start_date, end_date: current.end_date } : null,
    phases,
  };
}

export function invoiceView(
  subscription: Subscription,
  invoice: Invoice,
  withPayments = false,
): Some<Stripe.Invoice> {
  const { charge } = invoice;
  const paidAt = invoice.status === "paid" ? seconds(charge?.paidAt ?? invoice.start) : null;
  const lines = invoice.prices.map(
    ({ id, product, cents }): Some<Stripe.InvoiceLineItem> => ({
      amount: invoice.trial ? 0 : cents,
      period: { start: seconds(invoice.start), end: seconds(invoice.end) },
      pricing: { type: "price_details", price_details: { price: id, product } },
      parent: { type: "subscription_item_details", subscription_item_details: { proration: false } },
    }),
  );
  const payments: Some<Stripe.InvoicePayment>[] = charge
    ? [{ status: "paid", payment: { type: "payment_intent", payment_intent: charge.intent } }]
    : [];
  return {
    id: invoice.id,
    object: "invoice",
    status: invoice.status,
    customer: subscription.customer,
    currency: "usd",
    created: seconds(invoice.start),
    amount_due: amountOf(invoice),
    amount_paid: charge ? amountOf(invoice) : 0,
    attempt_count: invoice.attempts,
    status_transitions: { paid_at: paidAt },
    parent: {
      type: "subscription_details",
      subscription_details: { subscription: subscription.id, metadata: subscription.metadata },
    },
    lines: list(lines),
    payments: withPayments ? list(payments) : undefined,
  };
}

export function chargeView({ subscription, invoice, charge }: Paid): Some<Stripe.Charge> {
  return {
    id: charge.id,
    object: "charge",
    customer: subscription.customer,
    payment_intent: charge.intent,
    amount: amountOf(invoice),
    paid: true,
    amount_refunded: charge.refunded,
    refunded: charge.refunded === amountOf(invoice),
    disputed: charge.dispute !== undefined,
  };
}

export function disputeView({ charge }: Paid): Some<Stripe.Dispute> {
  const id = charge.id.replace("ch_", "du_");
  return { id, object: "dispute", charge: charge.id, payment_intent: charge.intent, status: charge.dispute };
}
