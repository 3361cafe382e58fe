import Stripe from "stripe";
import { z } from "zod";
import type { Clock } from "~/platform/clock";
import { ProviderError } from "../../provider-error";
import type { CheckoutRequest, Payer, PaymentProvider } from "../payment-provider";
import { probe } from "../replies";
import { stripeClient, toSeconds } from "./client";
import { lineItemsFor } from "./prices";
import { readOrder } from "./read";
import { stripeSubscriptions } from "./subscriptions";

interface StripeOptions {
  apiUrl: string;
  secretKey: string;
  webhookSecret: string;
  clock: Clock;
}

const Tagged = z.object({ metadata: z.object({ reference: z.string().optional() }).nullish() });

/** Sessions, customers, subscriptions and invoices carry our reference; charges and disputes name their payment. */
const EventObject = Tagged.extend({
  client_reference_id: z.string().nullish(),
  payment_intent: z.string().nullish(),
  parent: z.object({ subscription_details: Tagged.nullish() }).nullish(),
});

function customerFor(payer: Payer | undefined): Stripe.CustomerCreateParams {
  if (!payer) return {};
  const { email, fullName, address, city, state, zipCode, country } = payer;
  return { email, name: fullName, address: { line1: address, city, state, postal_code: zipCode, country } };
}

async function createCheckout(stripe: Stripe, request: CheckoutRequest) {
  const { reference, firstChargeAt } = request;
  const [lineItems, customer] = await Promise.all([
    lineItemsFor(stripe, request.items),
    stripe.customers.create(
      { ...customerFor(request.payer), metadata: { reference } },
      { idempotencyKey: `customer-${reference}` },
    ),
  ]);
  const { id, url } = await stripe.checkout.sessions.create(
    {
      mode: "subscription",
      customer: customer.id,
      client_reference_id: reference,
      line_items: lineItems,
      allowed_payment_method_types: ["card"],
      subscription_data: { metadata: { reference }, trial_end: firstChargeAt && toSeconds(firstChargeAt) },
      success_url: `${request.successUrl}?session_id={CHECKOUT_SESSION_ID}`,
      cancel_url: request.cancelUrl,
      expires_at: toSeconds(request.expiresAt),
    },
    { idempotencyKey: reference },
  );
  if (!url) throw new ProviderError("Stripe", "invalid", "the checkout has no address");
  return { id, url };
}

export function stripeProvider({ apiUrl, secretKey, webhookSecret, clock }: StripeOptions): PaymentProvider {
  const withStripe = stripeClient(apiUrl, secretKey);

  function verifiedEvent(body: string, signature: string): Stripe.Event | undefined {
    try {
      const now = clock.now().getTime();
      return Stripe.webhooks.constructEvent(body, signature, webhookSecret, undefined, undefined, now);
    } catch {
      return undefined;
    }
  }

  async function portalProblems(stripe: Stripe): Promise<string[]> {
    const { data } = await stripe.billingPortal.configurations.list({ is_default: true });
    if (data[0]?.features.payment_method_update.enabled) return [];
    return [
      "Stripe: subscribers cannot update their card. Save the customer portal's settings, with payment methods on.",
    ];
  }

  return {
    name: "Stripe",
    createCheckout: (request) => withStripe((stripe) => createCheckout(stripe, request)),
    read: (id) => withStripe((stripe) => readOrder(stripe, id)),
    withdraw: (id) =>
      withStripe(async (stripe) => {
        await stripe.checkout.sessions.expire(id);
      }),
    refund: (id) =>
      withStripe(async (stripe) => {
        await stripe.refunds.create(
          { payment_intent: id, reason: "duplicate" },
          { idempotencyKey: `refund-${id}` },
        );
      }),
    async verifyWebhook(body, headers) {
      const event = verifiedEvent(body, headers.get("stripe-signature") ?? "");
      if (!event) return undefined;
      const object = EventObject.safeParse(event.data?.object).data;
      const ids = [
        object?.client_reference_id,
        object?.metadata?.reference,
        object?.parent?.subscription_details?.metadata?.reference,
        object?.payment_intent,
      ];
      return { ids: ids.filter((id) => typeof id === "string") };
    },
    subscriptions: stripeSubscriptions(withStripe),
    check: () => probe(() => withStripe(portalProblems), "Check STRIPE_SECRET_KEY."),
  };
}
