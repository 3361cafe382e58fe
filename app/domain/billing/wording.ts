import { DateTime } from "luxon";
import { DAY, later } from "~/platform/clock";
import type { Method } from "~/services/payments/payment-provider";
import { dollars, type Offer, offerName, priceOf } from "./offers";
import { needsPayingAgain, type Order } from "./orders";
import { GRACE_DAYS, PASS_DAYS } from "./plans";

export function dateLabel(time: Date, timeZone: string | null): string {
  const date = DateTime.fromJSDate(time, { zone: timeZone ?? "utc" }).toFormat("DDD", { locale: "en-US" });
  return timeZone ? date : `${date} (UTC)`;
}

/** For when access ends, which can be early on that day. */
export function momentLabel(time: Date, timeZone: string | null): string {
  const moment = DateTime.fromJSDate(time, { zone: timeZone ?? "utc" });
  return `${moment.toFormat("DDD 'at' h:mm a", { locale: "en-US" })}${timeZone ? "" : " (UTC)"}`;
}

/** Stripe cannot put a first charge less than 48 hours after checkout, or more than two years. */
export function firstChargeAt(method: Method, paidThrough: Date | undefined, now: Date): Date | undefined {
  if (method === "crypto" || !paidThrough || paidThrough < later(now, 3 * DAY)) return undefined;
  return new Date(Math.min(+paidThrough, +later(now, 700 * DAY)));
}

/** What puts a failed renewal right. */
export const remedyFor = (order: Order) =>
  needsPayingAgain(order) ? "pay again" : "update your payment method";

const HOW_TO_CANCEL =
  "Cancel at any time in Settings, under Subscription, in two clicks; you keep the days you have paid for.";
const FINAL = "All payments are final and non-refundable.";

interface Circumstances {
  paidThrough: Date | undefined;
  /** It takes the place of a subscription that would otherwise renew. */
  replacing: boolean;
  timeZone: string | null;
  now: Date;
}

/** What stands beside the button, and is stored as agreed. */
export function purchaseWording(
  offer: Offer,
  method: Method,
  { paidThrough, replacing, timeZone, now }: Circumstances,
) {
  const price = dollars(priceOf(offer));
  const begins = paidThrough ? `on ${dateLabel(paidThrough, timeZone)}, when your paid days end` : "today";
  const deferred = firstChargeAt(method, paidThrough, now);
  const charge = deferred
    ? `Nothing is charged today. You pay ${price} on ${dateLabel(deferred, timeZone)}`
    : `You pay ${price} today${paidThrough ? ` for a month that starts ${begins},` : ""}`;
  const sentences =
    method === "crypto"
      ? [
          `You pay ${price} once, in USDC, for a ${PASS_DAYS}-day pass to the ${offerName(offer)}.`,
          `It starts ${begins}. It does not renew, so there is nothing to cancel.`,
        ]
      : [
          `${charge} and the same every month after, for the ${offerName(offer)}. It renews until you cancel.`,
          `If a renewal fails you have ${GRACE_DAYS} days to put it right. ${HOW_TO_CANCEL}`,
        ];
  return [...sentences, ...(replacing ? ["Your present subscription stops renewing."] : []), FINAL].join(" ");
}

/** For a subscription that already exists, and is changed or resumed. */
export function renewalWording(
  offer: Offer,
  cents: number,
  from: Date | null,
  timeZone: string | null,
): string {
  const when = from ? `on ${dateLabel(from, timeZone)}` : "at your next renewal";
  return `Nothing is charged today. You pay ${dollars(cents)} ${when} and the same every month after, for the ${offerName(offer)}. It renews until you cancel. ${HOW_TO_CANCEL} ${FINAL}`;
}
