import { later, MINUTE } from "~/platform/clock";
import type { Method, PaymentProvider, Snapshot } from "~/services/payments/payment-provider";
import { ProviderError } from "~/services/provider-error";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { countingRenewals } from "./counts";
import { isCharging, isKept, isRenewing, isUnpaid, type Order, type Payment, providerFor } from "./orders";
import { recordSnapshot } from "./record";

/** Tells the provider what the user or our rules want and it has not yet done. True if anything was sent. */
async function carryOutWishes(
  provider: PaymentProvider,
  order: Order,
  payments: Payment[],
  { hasNewCard }: Snapshot,
): Promise<boolean> {
  if (order.status === "open" && (order.withdrawn || order.stoppedAt) && provider.withdraw) {
    await provider.withdraw(order.checkoutId);
    return true;
  }
  const mustStop = isCharging(order) && order.stoppedAt !== null;
  if (mustStop) await provider.subscriptions?.stopRenewal(order.checkoutId);
  const owed = payments.filter((payment) => payment.unwanted && isKept(payment));
  for (const { id } of owed) await provider.refund(id);
  const movesCard = Boolean(hasNewCard) && isRenewing(order);
  if (movesCard) await provider.subscriptions?.adoptNewCard?.(order.checkoutId);
  return mustStop || movesCard || owed.length > 0;
}

/** Call it in the user's turn, or an older answer could overwrite a newer one. */
export async function syncInTurn(ctx: Context, asked: Order): Promise<Order> {
  const { id, userId, method, checkoutId, startedAt } = asked;
  const { db, clock } = ctx;
  const provider = providerFor(ctx, method);
  async function readAndRecord() {
    const snapshot = await provider.read(checkoutId);
    if (startedAt && (isUnpaid(snapshot) || snapshot.status === "abandoned")) {
      throw new ProviderError(provider.name, "invalid", `order ${id} was paid, but is reported as unpaid`);
    }
    const recorded = await db.$transaction((tx) => {
      const now = clock.now();
      return countingRenewals(tx, userId, now, () => recordSnapshot(tx, id, snapshot, now));
    });
    return { ...recorded, snapshot };
  }
  const { order, payments, snapshot } = await readAndRecord();
  return (await carryOutWishes(provider, order, payments, snapshot)) ? (await readAndRecord()).order : order;
}

export function syncOrder(ctx: Context, order: Order): Promise<Order> {
  return ctx.services.payments.inTurn(order.userId, () => syncInTurn(ctx, order));
}

/** For `catch`, where a provider's failure can wait for the next sync. */
export function logProviderError({ log }: Context) {
  return (error: unknown): undefined => {
    if (!(error instanceof ProviderError)) throw error;
    log.error("billing.provider", error);
  };
}

export async function syncJob(ctx: Context, { subject }: RunningJob): Promise<void> {
  await syncOrder(ctx, await ctx.db.order.findUniqueOrThrow({ where: { id: subject } }));
}

/** Asks the providers about every order that is due a look, which heals a lost webhook. */
export async function reconcile(ctx: Context, { signal }: Pick<RunningJob, "signal">): Promise<void> {
  const { db, clock, log } = ctx;
  const due = await db.order.findMany({
    where: { checkAt: { lte: clock.now() } },
    orderBy: { checkAt: "asc" },
    take: 500,
  });
  const down = new Set<Method>();
  const failed: string[] = [];
  for (const order of due) {
    signal.throwIfAborted();
    if (down.has(order.method)) failed.push(order.id);
    else {
      await syncOrder(ctx, order).catch((error) => {
        log.error("billing.reconcile", error, { order: order.id });
        if (error instanceof ProviderError && error.reason !== "invalid") down.add(order.method);
        failed.push(order.id);
      });
    }
  }
  if (failed.length) {
    await db.order.updateMany({
      where: { id: { in: failed } },
      data: { checkAt: later(clock.now(), 5 * MINUTE) },
    });
  }
}
