import { randomUUID } from "node:crypto";
import { DAY, HOUR, later, MINUTE } from "~/platform/clock";
import type { Method, Payer } from "~/services/payments/payment-provider";
import { ProviderError } from "~/services/provider-error";
import { requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import type { BillingForm } from "./billing-form";
import { countriesOnSale, featuresOf, methodsOnSale, requireOffer } from "./catalogue";
import { itemsOf, type Offer, offerIn, priceOf, sameOffer } from "./offers";
import { askToEnd, canTakeOver, isUnpaid, ordersOf, providerFor } from "./orders";
import { type Standing, standingOf } from "./standing";
import { logProviderError, syncInTurn } from "./sync";
import { firstChargeAt, purchaseWording } from "./wording";

const CHECKOUT_LASTS = HOUR;
const FAILED = { card: "Payment failed", paypal: "PayPal payment failed", crypto: "Coinbase payment failed" };

export const paymentFailed = (method: Method, reason: string) =>
  `${FAILED[method]}: ${reason}. Please try again.`;

/** Stands for all that the page said about price and dates, so that a stale or altered form is noticed. */
export const quoteOf = (offer: Offer, { paidThrough }: Standing) =>
  `${priceOf(offer)}-${Number(paidThrough ?? 0)}`;

export function agreedWording(ctx: Context, offer: Offer, wording: string): string {
  return `${wording} Includes: ${featuresOf(ctx, offer).join("; ")}.`;
}

/** Another tab may have paid a moment ago, and its webhook may not be here yet. */
export async function catchUpOnCheckouts(ctx: Context, userId: string): Promise<void> {
  const recent = later(ctx.clock.now(), -DAY);
  for (const order of await ordersOf(ctx.db, userId)) {
    if (isUnpaid(order) && order.createdAt > recent)
      await syncInTurn(ctx, order).catch(logProviderError(ctx));
  }
}

interface Purchase {
  offer: Offer;
  method: Method;
  payer?: Payer;
}

/** Call it in the user's turn. Returns the provider's page, and leaves no other checkout open. */
export async function openCheckout(ctx: Context, userId: string, standing: Standing, purchase: Purchase) {
  const { db, settings, log } = ctx;
  const { offer, method, payer } = purchase;
  const { now, orders } = standing;
  if (orders.some((order) => order.status === "processing" && order.createdAt > later(now, -DAY))) {
    const message =
      "Your last payment is still being confirmed. Please wait for it, so that you do not pay twice.";
    throw new Refusal(message, "conflict");
  }
  const terms = {
    replacesId: standing.subscription?.id ?? null,
    firstChargeAt: firstChargeAt(method, standing.paidThrough, now) ?? null,
  };
  const open = orders.filter((order) => order.status === "open" && !order.withdrawn && !order.stoppedAt);
  const same = open.find(
    (order) =>
      order.method === method &&
      sameOffer(offerIn(order), offer) &&
      order.cents === priceOf(offer) &&
      order.replacesId === terms.replacesId &&
      Number(order.firstChargeAt) === Number(terms.firstChargeAt) &&
      order.createdAt > later(now, 15 * MINUTE - CHECKOUT_LASTS),
  );
  if (same) return same.checkoutUrl;

  const id = randomUUID();
  // Nobody can pay before we hand out the address, so a failure here leaves nothing to undo.
  const checkout = await providerFor(ctx, method)
    .createCheckout({
      reference: id,
      items: itemsOf(offer),
      payer,
      firstChargeAt: terms.firstChargeAt ?? undefined,
      expiresAt: later(now, CHECKOUT_LASTS),
      successUrl: `${settings.APP_URL}/payment-success`,
      cancelUrl: `${settings.APP_URL}/payment?unpaid=${id}`,
    })
    .catch((error) => {
      if (!(error instanceof ProviderError)) throw error;
      log.error("billing.checkout", error);
      throw new Refusal(paymentFailed(method, "Failed to create checkout session"), "provider-fault");
    });
  await db.$transaction(async (tx) => {
    for (const order of open) await askToEnd(tx, order, "withdraw", now);
    const wording = agreedWording(ctx, offer, purchaseWording(offer, method, standing));
    await tx.order.create({
      data: {
        id,
        userId,
        method,
        ...offer,
        ...terms,
        cents: priceOf(offer),
        checkoutId: checkout.id,
        checkoutUrl: checkout.url,
        country: payer?.country,
        region: payer?.state,
        checkAt: later(now, 2 * MINUTE),
        createdAt: now,
        consents: { create: { wording, agreedAt: now } },
      },
    });
  });
  return checkout.url;
}

/** A subscriber can only be `switching`: the new method then takes over when the paid days end. */
export async function startCheckout(ctx: Context, user: User, form: BillingForm): Promise<string> {
  requireUnlocked(ctx.settings, user);
  const { plan, sms, quote, switching, method, agree: _, ...address } = form;
  const offer = requireOffer(ctx, plan, Boolean(sms));
  if (!methodsOnSale(ctx).includes(method)) throw Refusal.of("method", "Please choose a payment method");
  if (!countriesOnSale(ctx).some(({ code }) => code === address.country))
    throw Refusal.of("country", "Plans are not on sale in that country");
  await ctx.rates.take("checkout", user.id);

  return ctx.services.payments.inTurn(user.id, async () => {
    await catchUpOnCheckouts(ctx, user.id);
    const standing = await standingOf(ctx, user);
    if (standing.subscription && !(switching && canTakeOver(method, standing.subscription))) {
      throw new Refusal("You already have a subscription, so you have not been charged again.", "conflict");
    }
    if (quote !== undefined && quote !== quoteOf(offer, standing)) {
      const message =
        "The price or the start date is not what this page showed. Please read the details again.";
      throw new Refusal(message, "conflict");
    }
    return openCheckout(ctx, user.id, standing, {
      offer,
      method,
      payer: { ...address, email: user.email },
    });
  });
}
