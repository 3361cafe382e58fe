import { DAY, HOUR, later, MINUTE } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { ProviderPayment, Snapshot } from "~/services/payments/payment-provider";
import { enqueue } from "../jobs";
import { announceChanges } from "./announce";
import { countPayment } from "./counts";
import { offerFromItems } from "./offers";
import {
  askToEnd,
  isCharging,
  isKept,
  isPass,
  isRenewing,
  isUnpaid,
  type Order,
  ordersOf,
  type Payment,
} from "./orders";
import { rebuildPeriods } from "./periods";
import { GRACE_DAYS, PASS_DAYS } from "./plans";

/** A renewal that has failed for this long is given up, so that it cannot surprise the user later. */
const GIVE_UP_AFTER = 14 * DAY;
/** How long after its last payment an order is watched for refunds and disputes. */
const WATCH_FOR = 180 * DAY;

const latest = (...times: Date[]) => new Date(Math.max(...times.map(Number)));

function daysBought({ cycle, paidAt }: ProviderPayment, now: Date) {
  if (!cycle) return { startsAt: now, endsAt: later(now, PASS_DAYS * DAY) };
  // A renewal paid after the grace ran out does not pay for the days without access.
  const startsAt = latest(cycle.start, later(paidAt, -GRACE_DAYS * DAY));
  return { startsAt, endsAt: later(startsAt, +cycle.end - +cycle.start) };
}

/** An order that has just started either takes over from the others, or is one subscription too many. */
async function start(tx: Queries, order: Order, snapshot: Snapshot, now: Date): Promise<Order> {
  const started = { ...order, startedAt: now };
  if (order.stoppedAt) return started;
  const others = (await ordersOf(tx, order.userId)).filter(({ id }) => id !== order.id);
  if (!isPass(order) && others.some((other) => isRenewing(other) && other.id !== order.replacesId)) {
    return { ...started, duplicate: true, stoppedAt: now };
  }
  if (!isCharging(snapshot) && !snapshot.payments.some(isKept)) return started;
  for (const other of others) {
    if (other.status === "open") await askToEnd(tx, other, "withdraw", now);
    else if (other.id === order.replacesId || other.status === "ending")
      await askToEnd(tx, other, "stop", now);
  }
  return started;
}

/** Returns the order's payments, and whether the newest has just been taken back. */
async function recordPayments(tx: Queries, order: Order, reported: ProviderPayment[], now: Date) {
  const known = await tx.payment.findMany({ where: { orderId: order.id } });
  const payments: Payment[] = [];
  const nobodyToUseIt = isPass(order) && (await tx.user.count({ where: { id: order.userId } })) === 0;
  let newestTakenBack = false;
  for (const payment of reported.toSorted((a, b) => +a.paidAt - +b.paidAt)) {
    const { id, cents, paidAt } = payment;
    const before = known.find((row) => row.id === id);
    const state = before?.reversed ? "disputed" : payment.state;
    const afterStop = !isPass(order) && order.stoppedAt !== null && paidAt > order.stoppedAt;
    const row: Payment = {
      id,
      orderId: order.id,
      cents,
      paidAt,
      ...(offerFromItems(payment.items) ?? { plan: null, smsAddOn: false }),
      ...daysBought(payment, now),
      unwanted: order.duplicate || afterStop || nobodyToUseIt,
      reversed: false,
      ...before,
      state,
    };
    if (!before) await tx.payment.create({ data: row });
    else if (before.state !== state) await tx.payment.update({ where: { id }, data: { state } });
    await countPayment(tx, order, row, before);
    const takenBack = !isKept(row) && (!before || isKept(before));
    if (!before && isKept(row) && !row.unwanted)
      await enqueue(tx, { kind: "billing.email-receipt", subject: id });
    if (takenBack && state === "refunded") await enqueue(tx, { kind: "billing.email-refund", subject: id });
    newestTakenBack = takenBack && !row.unwanted;
    payments.push(row);
  }
  return { payments, newestTakenBack };
}

function nextCheck(order: Order, payments: Payment[], now: Date): Date | null {
  const age = +now - +order.createdAt;
  if (order.status === "abandoned") return age < DAY ? later(now, DAY) : null;
  if (isUnpaid(order)) return age < 30 * DAY ? later(now, age < 4 * HOUR ? 2 * MINUTE : 6 * HOUR) : null;
  const owed = payments.some((payment) => payment.unwanted && isKept(payment));
  const firstChargeDue = isCharging(order) && !payments.length && (order.firstChargeAt ?? now) <= now;
  if (owed || (firstChargeDue && age < DAY) || (isCharging(order) && order.stoppedAt))
    return later(now, 2 * MINUTE);
  if (order.status !== "ended") {
    const untilRenewal = order.renewsAt ? +order.renewsAt - +now : Number.POSITIVE_INFINITY;
    return later(now, Math.min(6 * HOUR, Math.max(HOUR, untilRenewal)));
  }
  return payments.some(({ paidAt }) => now < later(paidAt, WATCH_FOR)) ? later(now, DAY) : null;
}

/** Makes our records match what the provider says now. Recording the same snapshot again changes nothing. */
export async function recordSnapshot(tx: Queries, orderId: string, snapshot: Snapshot, now: Date) {
  const before = await tx.order.findUniqueOrThrow({ where: { id: orderId } });
  const { status, renewal } = snapshot;
  const starts = !before.startedAt && !isUnpaid(snapshot) && status !== "abandoned";
  // Cancelling drops a pending change at the provider. We keep it, for Resume.
  const keepsChoice = before.stoppedAt !== null && !isCharging(snapshot);
  const order: Order = {
    ...(starts ? await start(tx, before, snapshot, now) : before),
    ...(renewal && !keepsChoice && { ...offerFromItems(renewal.items), cents: renewal.cents }),
    renewsAt: renewal?.at ?? null,
    status,
  };
  const { payments, newestTakenBack } = await recordPayments(tx, order, snapshot.payments, now);

  const dueSince = latest(order.firstChargeAt ?? order.createdAt, ...payments.map(({ endsAt }) => endsAt));
  const hopeless = status === "failing" && now > later(dueSince, GIVE_UP_AFTER);
  if (isRenewing(order) && (newestTakenBack || hopeless)) order.stoppedAt = now;
  order.checkAt = nextCheck(order, payments, now);
  await tx.order.updateMany({ where: { id: orderId }, data: order });

  await announceChanges(tx, before, order, payments);
  if (order.startedAt) await rebuildPeriods(tx, order.userId, now);
  return { order, payments };
}
