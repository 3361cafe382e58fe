import Stripe from "stripe";
import { DAY, SECOND } from "~/platform/clock";
import { monthsAfter } from "../payments/values";
import {
  amountOf,
  type Customer,
  type Invoice,
  type Paid,
  type Session,
  type StripeDesk,
  type Subscription,
  stripeId,
} from "./state";
import {
  chargeView,
  customerView,
  disputeView,
  invoiceView,
  seconds,
  sessionView,
  subscriptionView,
} from "./views";

/** A declined invoice is tried on these days of its period; then the subscription is cancelled. */
const ATTEMPT_DAYS = [0, 2, 5, 8];

function emit(desk: StripeDesk, type: Stripe.Event.Type, object: object): void {
  const created = seconds(desk.now());
  desk.emit({
    id: stripeId("evt"),
    object: "event",
    api_version: Stripe.API_VERSION,
    created,
    type,
    data: { object },
  });
}

export function announceUpdate(desk: StripeDesk, subscription: Subscription): void {
  emit(desk, "customer.subscription.updated", subscriptionView(subscription));
}

export function cancel(desk: StripeDesk, subscription: Subscription): void {
  if (subscription.status === "canceled") return;
  Object.assign(subscription, { status: "canceled", schedule: undefined });
  emit(desk, "customer.subscription.deleted", subscriptionView(subscription));
}

function collect(desk: StripeDesk, subscription: Subscription, invoice: Invoice, time: number): void {
  invoice.attempts++;
  const paid = invoice.trial || !subscription.declining;
  if (paid) invoice.status = "paid";
  if (!invoice.trial) {
    subscription.status = paid ? "active" : "past_due";
    if (paid) invoice.charge = { id: stripeId("ch"), intent: stripeId("pi"), paidAt: time, refunded: 0 };
  }
  emit(desk, paid ? "invoice.paid" : "invoice.payment_failed", invoiceView(subscription, invoice));
  if (!paid && invoice.attempts >= ATTEMPT_DAYS.length) cancel(desk, subscription);
}

function bill(desk: StripeDesk, subscription: Subscription, trial: boolean): void {
  const start = subscription.periodEnd;
  const end = trial ? subscription.anchor : monthsAfter(subscription.anchor, ++subscription.cyclesRun);
  const phase = subscription.schedule?.phases.find((phase) => start < phase.end);
  if (phase) subscription.prices = phase.prices;
  else subscription.schedule = undefined;
  Object.assign(subscription, { periodStart: start, periodEnd: end });
  const { prices } = subscription;
  const invoice: Invoice = { id: stripeId("in"), status: "open", prices, trial, start, end, attempts: 0 };
  subscription.invoices.push(invoice);
  collect(desk, subscription, invoice, start);
}

export function complete(desk: StripeDesk, session: Session): void {
  const now = seconds(desk.now()) * SECOND;
  const subscription: Subscription = {
    id: stripeId("sub"),
    status: "trialing",
    customer: session.customer,
    metadata: session.subscriptionMetadata,
    prices: session.prices,
    anchor: session.trialEnd ?? now,
    cyclesRun: 0,
    periodStart: now,
    periodEnd: now,
    cancelAtPeriodEnd: false,
    declining: false,
    invoices: [],
  };
  desk.state.subscriptions.push(subscription);
  Object.assign(session, { status: "complete", subscription: subscription.id });
  bill(desk, subscription, session.trialEnd !== undefined);
  emit(desk, "customer.subscription.created", subscriptionView(subscription));
  emit(desk, "checkout.session.completed", sessionView(desk, session));
}

export function expire(desk: StripeDesk, session: Session): void {
  session.status = "expired";
  emit(desk, "checkout.session.expired", sessionView(desk, session));
}

/** The portal changes the customer alone. */
export function saveCard(desk: StripeDesk, customer: Customer): void {
  customer.card = stripeId("pm");
  emit(desk, "customer.updated", customerView(customer));
}

export function collectWhatIsOwed(desk: StripeDesk, subscription: Subscription): void {
  const invoice = subscription.invoices.at(-1);
  if (subscription.status === "past_due" && invoice) collect(desk, subscription, invoice, desk.now());
}

export function refund(desk: StripeDesk, paid: Paid, cents = amountOf(paid.invoice)): boolean {
  const { charge, invoice } = paid;
  if (charge.refunded === amountOf(invoice) || charge.dispute === "needs_response") return false;
  charge.refunded = Math.min(charge.refunded + cents, amountOf(invoice));
  emit(desk, "charge.refunded", chargeView(paid));
  return true;
}

export function dispute(desk: StripeDesk, paid: Paid): void {
  if (paid.charge.dispute) return;
  paid.charge.dispute = "needs_response";
  emit(desk, "charge.dispute.created", disputeView(paid));
}

export function winDispute(desk: StripeDesk, paid: Paid): void {
  if (paid.charge.dispute !== "needs_response") return;
  paid.charge.dispute = "won";
  emit(desk, "charge.dispute.closed", disputeView(paid));
}

function runNextStep(desk: StripeDesk, subscription: Subscription): boolean {
  const invoice = subscription.invoices.at(-1);
  if (subscription.status === "canceled" || !invoice) return false;
  const owing = subscription.status === "past_due";
  const due = owing ? invoice.start + (ATTEMPT_DAYS[invoice.attempts] ?? 0) * DAY : subscription.periodEnd;
  if (due > desk.now()) return false;
  if (owing) collect(desk, subscription, invoice, due);
  else if (subscription.cancelAtPeriodEnd) cancel(desk, subscription);
  else bill(desk, subscription, false);
  return true;
}

export function catchUp(desk: StripeDesk): void {
  for (const session of desk.state.sessions) {
    if (session.status === "open" && session.expiresAt <= desk.now()) expire(desk, session);
  }
  for (const subscription of desk.state.subscriptions) {
    while (runNextStep(desk, subscription)) announceUpdate(desk, subscription);
  }
}
