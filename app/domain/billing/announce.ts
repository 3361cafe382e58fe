import type { Queries } from "~/platform/database/database";
import { enqueue, enqueueOnce } from "../jobs";
import { offerIn, sameOffer } from "./offers";
import { isCharging, isRenewing, type Order, type Payment } from "./orders";

/** Queues the emails and chat notices for what a sync changed about a subscription. A payment has its receipt. */
export async function announceChanges(tx: Queries, before: Order, order: Order, payments: Payment[]) {
  const { id, userId, status, replacesId } = order;
  if (isCharging(before) && !isCharging(order) && !order.duplicate)
    await enqueue(tx, { kind: "billing.email-cancellation", subject: id });
  if (!isRenewing(order)) return;

  if (status === "failing") {
    if (before.status === "failing") return;
    await enqueue(tx, { kind: "billing.email-failure", subject: id });
    return enqueue(tx, { kind: "messages.billing-notice", subject: userId });
  }
  const starts = !before.startedAt;
  const takesOverFromFailing =
    starts &&
    replacesId !== null &&
    (await tx.order.count({ where: { id: replacesId, status: "failing" } })) > 0;
  if (before.status === "failing" || takesOverFromFailing)
    await enqueue(tx, { kind: "messages.billing-mended", subject: userId });
  const newTerms = starts
    ? order.firstChargeAt !== null && payments.length === 0
    : before.status === "ending" || !sameOffer(offerIn(before), offerIn(order));
  if (newTerms) await enqueueOnce(tx, { kind: "billing.email-renewal", subject: id });
}
