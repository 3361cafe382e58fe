import type { Desk } from "../payments/payment-sandbox";
import { Refusal } from "../payments/refusal";
import { randomHex } from "../payments/values";

// Times here are in milliseconds; the views turn them into Stripe's seconds.

export interface Price {
  id: string;
  product: string;
  name: string;
  cents: number;
  lookupKey?: string;
}

export interface Session {
  id: string;
  status: "open" | "complete" | "expired";
  customer: string;
  reference?: string;
  prices: Price[];
  subscriptionMetadata: Record<string, string>;
  trialEnd?: number;
  successUrl: string;
  cancelUrl?: string;
  expiresAt: number;
  subscription?: string;
}

export interface Charge {
  id: string;
  intent: string;
  paidAt: number;
  refunded: number;
  dispute?: "needs_response" | "won";
}

export interface Invoice {
  id: string;
  status: "open" | "paid";
  prices: Price[];
  trial: boolean;
  start: number;
  end: number;
  attempts: number;
  charge?: Charge;
}

export interface Schedule {
  id: string;
  phases: { start: number; end: number; prices: Price[]; metadata: Record<string, string> }[];
}

export interface Subscription {
  id: string;
  status: "trialing" | "active" | "past_due" | "canceled";
  customer: string;
  metadata: Record<string, string>;
  prices: Price[];
  /** Billing cycles count from here, which is the end of the trial if there is one. */
  anchor: number;
  cyclesRun: number;
  periodStart: number;
  periodEnd: number;
  cancelAtPeriodEnd: boolean;
  declining: boolean;
  /** Its own default, which wins over the customer's. Unset for the card that the checkout took. */
  card?: string;
  schedule?: Schedule;
  invoices: Invoice[];
}

export interface Customer {
  id: string;
  metadata?: Record<string, string>;
  /** Saved in the portal. */
  card?: string;
}

export interface StripeState {
  secretKey: string;
  webhookSecret: string;
  products: { id: string; name: string }[];
  prices: Price[];
  /** Ids alone: a name or address kept here would outlive the account's erasure. */
  customers: Customer[];
  sessions: Session[];
  subscriptions: Subscription[];
  portals: { id: string; customer: string; returnUrl: string }[];
}

export type StripeDesk = Desk<StripeState>;

export const stripeId = (prefix: string) => `${prefix}_${randomHex(24)}`;

export function found<T extends { id: string }>(list: T[], id: string | undefined): T {
  const match = list.find((object) => object.id === id);
  if (!match) throw new Refusal(404, "resource_missing", `No such object: '${id}'`);
  return match;
}

export const invalid = (message: string) => new Refusal(400, "parameter_invalid", message);

export function amountOf({ prices, trial }: { prices: Price[]; trial?: boolean }): number {
  return trial ? 0 : prices.reduce((sum, price) => sum + price.cents, 0);
}

/** A successful charge, with the invoice and subscription it belongs to. */
export interface Paid {
  subscription: Subscription;
  invoice: Invoice;
  charge: Charge;
}

export function chargesOf(subscriptions: Subscription[]): Paid[] {
  return subscriptions.flatMap((subscription) =>
    subscription.invoices.flatMap((invoice) =>
      invoice.charge ? { subscription, invoice, charge: invoice.charge } : [],
    ),
  );
}
