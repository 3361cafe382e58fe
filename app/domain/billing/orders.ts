import type { Queries } from "~/platform/database/database";
import type { Order, Payment } from "~/platform/database/generated/client";
import type { Method, PaymentProvider } from "~/services/payments/payment-provider";
import { ProviderError } from "~/services/provider-error";
import type { Context } from "../context";
import { enqueueOnce } from "../jobs";

export type { Order, Payment };

export const isPass = (order: Pick<Order, "method">) => order.method === "crypto";

export const isUnpaid = ({ status }: Pick<Order, "status">) => status === "open" || status === "processing";

/** The provider will charge it again, as far as we know. */
export const isCharging = ({ status }: Pick<Order, "status">) => status === "active" || status === "failing";

/** It will charge again, and the user wants that. A user has at most one such order. */
export const isRenewing = (order: Order) => isCharging(order) && !order.stoppedAt;

/** PayPal suspends a subscription after a missed month, and a new card in the wallet does not revive it. */
export const needsPayingAgain = ({ method, status }: Order) => method === "paypal" && status === "failing";

/** Whether a checkout by this method may take over from the user's subscription, if there is one. */
export const canTakeOver = (method: Method, subscription: Order | undefined) =>
  method !== subscription?.method || needsPayingAgain(subscription);

export const isKept = ({ state }: Pick<Payment, "state">) => state === "paid" || state === "partRefunded";

export function ordersOf(db: Queries, userId: string): Promise<Order[]> {
  return db.order.findMany({ where: { userId }, orderBy: { createdAt: "asc" } });
}

export function providerFor({ services }: Context, method: Method): PaymentProvider {
  const provider = services.payments[method];
  if (!provider) throw new ProviderError(method, "key", "the payment method is switched off");
  return provider;
}

export function queueSync(db: Queries, orderId: string): Promise<void> {
  return enqueueOnce(db, { kind: "billing.sync", subject: orderId });
}

/** Records the request at once. A job, and after it reconciling, carries it to the provider. */
export async function askToEnd(
  tx: Queries,
  order: Order,
  how: "stop" | "withdraw",
  now: Date,
): Promise<void> {
  const request = how === "stop" ? { stoppedAt: order.stoppedAt ?? now } : { withdrawn: true };
  await tx.order.update({ where: { id: order.id }, data: { ...request, checkAt: now } });
  await queueSync(tx, order.id);
}
