import { later, MINUTE } from "~/platform/clock";
import type { Method } from "~/services/payments/payment-provider";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { paymentFailed } from "./checkout";
import { dollars, METHOD_NAMES, offerIn, offerName } from "./offers";
import { isKept, isPass, isRenewing, type Order } from "./orders";
import { daysOf } from "./periods";
import { logProviderError, syncOrder } from "./sync";
import { dateLabel, momentLabel } from "./wording";

export type Outcome =
  | { state: "processing" }
  | { state: "pending"; problem?: string; checkoutUrl?: string }
  | { state: "failed"; message: string }
  | { state: "returned" }
  | { state: "paid"; charged: boolean; details: [string, string][] };

const PATIENCE = MINUTE;

/** What our records can already say. Undefined while the payment may still come. */
async function settled(
  { db, clock }: Context,
  order: Order,
  { timeZone }: User,
): Promise<Outcome | undefined> {
  if (order.status === "abandoned")
    return { state: "failed", message: "The checkout closed without a payment." };
  if (!order.startedAt) return undefined;
  const payment = await db.payment.findFirst({ where: { orderId: order.id }, orderBy: { paidAt: "desc" } });
  if (order.duplicate || payment?.unwanted) return { state: "returned" };
  if (payment && !isKept(payment)) return { state: "failed", message: `This payment was ${payment.state}.` };
  const period = payment && (await daysOf(db, payment.id));
  const waitsForPaidDays = order.firstChargeAt !== null && order.firstChargeAt > clock.now();
  if (!period && !(waitsForPaidDays && isRenewing(order))) {
    if (order.status === "active" && !payment) return undefined;
    return { state: "failed", message: paymentFailed(order.method, "the provider did not take the payment") };
  }
  const date = (time: Date) => dateLabel(time, timeZone);
  const details: [string, string][] = [
    [isPass(order) ? "30-day pass" : "Plan", offerName(offerIn(period ?? order))],
    ["Method", METHOD_NAMES[order.method]],
    ["Paid", payment ? dollars(payment.cents) : "Nothing yet"],
  ];
  if (period) details.push(["Starts", date(period.startsAt)]);
  if (isRenewing(order) && order.renewsAt)
    details.push(["Next charge", `${dollars(order.cents)} on ${date(order.renewsAt)}`]);
  else if (period) details.push(["Ends", momentLabel(period.endsAt, timeZone)]);
  return { state: "paid", charged: payment !== null, details };
}

/** The reference comes from the address, so it counts only if it is this user's own. */
export async function outcomeOf(
  ctx: Context,
  user: User,
  method: Method,
  reference: string,
): Promise<Outcome> {
  const { db, clock } = ctx;
  const named = method === "card" ? { checkoutId: reference } : { id: reference };
  const order = await db.order.findFirst({ where: { ...named, method, userId: user.id } });
  if (!order) return { state: "failed", message: "Failed to verify payment" };
  const known = await settled(ctx, order, user);
  if (known) return known;

  const synced = await syncOrder(ctx, order).catch(logProviderError(ctx));
  const fresh = synced && (await settled(ctx, synced, user));
  if (fresh) return fresh;
  const now = clock.now();
  if (!order.returnedAt) await db.order.update({ where: { id: order.id }, data: { returnedAt: now } });
  if (now < later(order.returnedAt ?? now, PATIENCE)) return { state: "processing" };
  const unverified =
    method === "card" ? "Failed to verify subscription status" : "Failed to verify payment status";
  const unfinished = synced?.status === "open" && !synced.withdrawn && !synced.stoppedAt;
  return {
    state: "pending",
    problem: synced ? undefined : unverified,
    checkoutUrl: unfinished ? order.checkoutUrl : undefined,
  };
}
