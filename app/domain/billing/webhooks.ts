import type { Method } from "~/services/payments/payment-provider";
import type { Context } from "../context";
import { queueSync } from "./orders";
import { logProviderError } from "./sync";

/** Nothing is believed but which order to look at. */
export async function receiveWebhook(
  ctx: Context,
  method: Method,
  body: string,
  headers: Headers,
): Promise<"taken" | "forged" | "off" | "unverified"> {
  const provider = ctx.services.payments[method];
  if (!provider) return "off";
  const hint = await provider
    .verifyWebhook(body, headers)
    .catch((error) => logProviderError(ctx)(error) ?? null);
  // PayPal could not be asked whether it is genuine.
  if (hint === null) return "unverified";
  if (!hint) return "forged";
  await ctx.db.$transaction(async (tx) => {
    if (hint.reversed) {
      await tx.payment.updateMany({
        where: { id: hint.reversed, order: { method } },
        data: { reversed: true },
      });
    }
    const named = { in: hint.ids };
    const payments = await tx.payment.findMany({ where: { id: named }, select: { orderId: true } });
    const ids = [...hint.ids, ...payments.map(({ orderId }) => orderId)];
    const orders = await tx.order.findMany({
      where: { method, OR: [{ id: { in: ids } }, { checkoutId: named }] },
    });
    for (const { id } of orders) await queueSync(tx, id);
  });
  return "taken";
}
