import type { Queries } from "~/platform/database/database";
import { reachStep } from "../accounts/progress";
import type { SavedCharge } from "../spending";
import { tally } from "../tally";
import { accessOf } from "./access";
import { isKept, isRenewing, type Order, ordersOf, type Payment } from "./orders";

function countMoney(tx: Queries, { method }: Order, payment: Payment, sign: 1 | -1): Promise<void> {
  const entry = { amount: sign * payment.cents, label: payment.plan ?? "unknown" };
  return isKept(payment)
    ? tally(tx, "revenue", payment.paidAt, { ...entry, detail: method })
    : tally(tx, "takenBack", payment.paidAt, { ...entry, detail: payment.state });
}

/** Counts a new payment, or moves one whose state has changed. */
export async function countPayment(tx: Queries, order: Order, payment: Payment, before: Payment | undefined) {
  if (before?.state === payment.state) return;
  await countMoney(tx, order, payment, 1);
  if (before) return countMoney(tx, order, before, -1);
  if (!(await reachStep(tx, order.userId, "paid"))) return;
  const companion = await tx.companion.findUnique({
    where: { userId: order.userId },
    select: { chatModel: true },
  });
  if (companion?.chatModel) await tally(tx, "marriage.paid", payment.paidAt, { label: companion.chatModel });
}

/** Counts what `change` does to a user's renewals as a whole, so that a switch of method is nobody leaving. */
export async function countingRenewals<Result>(
  tx: Queries,
  userId: string,
  now: Date,
  change: () => Promise<Result>,
): Promise<Result> {
  const monthlyCents = async () =>
    (await ordersOf(tx, userId)).filter(isRenewing).reduce((sum, { cents }) => sum + cents, 0);
  const before = await monthlyCents();
  const result = await change();
  const after = await monthlyCents();
  if (after !== before) await tally(tx, "renewal.cents", now, { amount: after - before });
  if (!before && after) await tally(tx, "renewal.started", now);
  if (before && !after) await tally(tx, "renewal.stopped", now);
  return result;
}

export async function countSpend(tx: Queries, { day, provider, dollars, userId }: SavedCharge, now: Date) {
  const access = userId ? await accessOf(tx, userId, now) : undefined;
  const label = !userId ? "unknown" : !access || access.preview ? "unpaid" : access.plan;
  await tally(tx, "spend", day, { amount: dollars, label, detail: provider });
}
