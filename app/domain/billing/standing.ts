import type { Clock } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { User } from "../accounts/user";
import { isPass, isRenewing, ordersOf } from "./orders";
import { paidThrough } from "./periods";

/** Where a user stands with us, by our own records. */
export async function standingOf(
  { db, clock }: { db: Queries; clock: Clock },
  user: Pick<User, "id" | "timeZone">,
) {
  const now = clock.now();
  const orders = await ordersOf(db, user.id);
  const through = await paidThrough(db, user.id, now);
  const subscription = orders.find(isRenewing);
  const newest = orders
    .filter((order) => order.startedAt && !order.duplicate)
    .sort((a, b) => Number(a.startedAt) - Number(b.startedAt))
    .at(-1);
  return {
    now,
    timeZone: user.timeZone,
    orders,
    paidThrough: through,
    /** The one that will renew. */
    subscription,
    replacing: subscription !== undefined,
    /** A cancelled subscription that still has paid days to run. */
    cancelled: !subscription && through && newest && !isPass(newest) ? newest : undefined,
  };
}

export type Standing = Awaited<ReturnType<typeof standingOf>>;
