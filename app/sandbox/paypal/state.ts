import type { Desk } from "../payments/payment-sandbox";

export interface Plan {
  id: string;
  productId: string;
  name: string;
  description?: string;
  cents: number;
  /** 0 is for ever. */
  totalCycles: number;
  /** Missed cycles before suspension; 0 never suspends. */
  failureThreshold: number;
}

export interface Sale {
  id: string;
  cents: number;
  time: number;
  status: "COMPLETED" | "REFUNDED";
}

export interface ReturnUrls {
  return_url: string;
  cancel_url: string;
}

export interface Subscription {
  id: string;
  plan: Plan;
  customId?: string;
  status: "APPROVAL_PENDING" | "ACTIVE" | "SUSPENDED" | "CANCELLED" | "EXPIRED";
  createdAt: number;
  startsAt: number;
  /** What waits for the buyer's consent: the subscription itself, or a revision. */
  approval?: { token: string; plan: Plan; urls: ReturnUrls };
  cyclesRun: number;
  /** Declined attempts in the cycle being collected. */
  declines: number;
  missedCycles: number;
  lastDeclineAt?: number;
  declining: boolean;
  /** A revision then needs no approval. */
  cardFunded?: boolean;
  sales: Sale[];
}

export interface PaypalState {
  clientId: string;
  clientSecret: string;
  webhookId: string;
  signingKey: string;
  products: { id: string; name: string; type: string }[];
  plans: Plan[];
  subscriptions: Subscription[];
}

export type PaypalDesk = Desk<PaypalState>;
