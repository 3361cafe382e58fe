export type Method = "card" | "paypal" | "crypto";

/** One line of a bill: a plan or an add-on. */
export interface Item {
  id: string;
  name: string;
  cents: number;
}

export interface Payer {
  email: string;
  fullName: string;
  address: string;
  city: string;
  state: string;
  zipCode: string;
  country: string;
}

export interface ReturnUrls {
  successUrl: string;
  cancelUrl: string;
}

export interface CheckoutRequest extends ReturnUrls {
  /** Our own id for the order, a version 4 UUID. It is also the idempotency key. */
  reference: string;
  items: Item[];
  payer?: Payer;
  /** When a subscription takes its first payment, if not at once. */
  firstChargeAt?: Date;
  expiresAt: Date;
}

export type OrderStatus =
  /** The checkout page can still be paid. */
  | "open"
  /** The buyer has finished, and the money is on its way. */
  | "processing"
  /** It was never paid, and no longer can be. */
  | "abandoned"
  | "active"
  /** A renewal was declined. */
  | "failing"
  /** It will not renew, but the provider can still undo that. */
  | "ending"
  /** Nothing more will be charged. A paid pass is ended from the start. */
  | "ended";

export type PaymentState = "paid" | "partRefunded" | "refunded" | "disputed";

export interface ProviderPayment {
  id: string;
  cents: number;
  paidAt: Date;
  state: PaymentState;
  /** The ids of the items it paid for. Empty when the amount fits nothing that we sell. */
  items: string[];
  /** The billing cycle it paid for. A pass has none. */
  cycle?: { start: Date; end: Date };
}

/** Everything the provider knows about one order, now. */
export interface Snapshot {
  status: OrderStatus;
  /** The next charge of a subscription. */
  renewal?: { items: string[]; cents: number; at?: Date };
  payments: ProviderPayment[];
  /** The buyer has saved a card that the subscription does not use yet. */
  hasNewCard?: boolean;
}

/** A verified webhook says only where to look: its content may be old, repeated or out of order. */
export interface Hint {
  /** Any of: our reference, the checkout's id, a payment's id. */
  ids: string[];
  /** A payment taken back by a chargeback, where reading the order may not show it. */
  reversed?: string;
}

/** Every call may be repeated. An order is known by its checkout's id for life. */
export interface PaymentProvider {
  name: string;
  createCheckout(request: CheckoutRequest): Promise<{ id: string; url: string }>;
  read(checkoutId: string): Promise<Snapshot>;
  /** Closes an unpaid checkout, where the provider allows it. */
  withdraw?(checkoutId: string): Promise<void>;
  refund(paymentId: string): Promise<void>;
  /** Undefined when the signature is wrong or stale. */
  verifyWebhook(body: string, headers: Headers): Promise<Hint | undefined>;
  subscriptions?: Subscriptions;
  check(): Promise<string[]>;
}

export interface Subscriptions {
  /** Makes sure that the provider can sell these items together, and returns its ids for them. */
  createProducts(items: Item[]): Promise<string[]>;
  /** Takes effect at the next renewal. Returns a page to visit if the buyer must approve it. */
  change(checkoutId: string, items: Item[], urls: ReturnUrls): Promise<string | undefined>;
  stopRenewal(checkoutId: string): Promise<void>;
  /** Undoes a cancellation, and renews for these items. */
  resume?(checkoutId: string, items: Item[]): Promise<void>;
  /** Has the subscription use the card that the buyer last saved, and collects what is owed with it. */
  adoptNewCard?(checkoutId: string): Promise<void>;
  paymentMethodUrl(checkoutId: string, returnUrl: string): Promise<string>;
}

export const totalCents = (items: { cents: number }[]) => items.reduce((sum, item) => sum + item.cents, 0);
export const toDecimal = (cents: number) => (cents / 100).toFixed(2);
export const toCents = (decimal: string) => Math.round(Number(decimal) * 100);
