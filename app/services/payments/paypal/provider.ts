import { z } from "zod";
import { ProviderError } from "../../provider-error";
import type { PaymentProvider } from "../payment-provider";
import { expectShape, probe } from "../replies";
import { NAME, PaypalClient, type PaypalCredentials, unless } from "./client";
import { PaypalPlans } from "./plans";
import { readOrder } from "./read";
import { verifyWebhook } from "./webhook";

interface PaypalOptions extends PaypalCredentials {
  webhookId: string;
  /** Where a buyer manages automatic payments. */
  walletUrl: string;
}

const SUBSCRIPTIONS = "/v1/billing/subscriptions";
const Linked = z.object({ links: z.array(z.object({ rel: z.string(), href: z.string() })).default([]) });

const approvalUrl = (reply: unknown) =>
  expectShape(NAME, Linked, reply).links.find((link) => link.rel === "approve")?.href;

export function paypalProvider({ webhookId, walletUrl, ...credentials }: PaypalOptions): PaymentProvider {
  const client = new PaypalClient(credentials);
  const plans = new PaypalPlans(client);
  const { clock } = credentials;

  return {
    name: NAME,

    async createCheckout({ reference, items, firstChargeAt, successUrl, cancelUrl }) {
      const subscription = {
        plan_id: await plans.idFor(items),
        custom_id: reference,
        start_time: firstChargeAt?.toISOString(),
        application_context: {
          return_url: `${successUrl}?paymentId=${reference}`,
          cancel_url: cancelUrl,
          user_action: "SUBSCRIBE_NOW",
          shipping_preference: "NO_SHIPPING",
        },
      };
      const reply = await client.post(SUBSCRIPTIONS, subscription, reference);
      const url = approvalUrl(reply);
      if (!url) throw new ProviderError(NAME, "invalid", "no approval link");
      return { id: expectShape(NAME, z.object({ id: z.string() }), reply).id, url };
    },

    read: (id) => readOrder(client, plans, id, clock.now()),

    async refund(id) {
      await client.post(`/v2/payments/captures/${id}/refund`, {}, `refund-${id}`);
    },

    verifyWebhook: (body, headers) => verifyWebhook(client, webhookId, { body, headers, now: clock.now() }),

    subscriptions: {
      createProducts: async (items) => [await plans.idFor(items)],

      async change(id, items, { successUrl, cancelUrl }) {
        const reply = await client.post(`${SUBSCRIPTIONS}/${id}/revise`, {
          plan_id: await plans.idFor(items),
          application_context: {
            return_url: successUrl,
            cancel_url: cancelUrl,
            shipping_preference: "NO_SHIPPING",
          },
        });
        // A subscription that a card funds may change with no approval.
        return approvalUrl(reply);
      },

      async stopRenewal(id) {
        await client
          .post(`${SUBSCRIPTIONS}/${id}/cancel`, { reason: "Renewal stopped" })
          .catch(unless("SUBSCRIPTION_STATUS_INVALID"));
      },

      paymentMethodUrl: async (id) => `${walletUrl}/connect/${id}`,
    },

    check: () =>
      probe(
        () => client.get(`/v1/notifications/webhooks/${webhookId}`, z.object({})).then(() => []),
        "Check that PAYPAL_CLIENT_ID, PAYPAL_CLIENT_SECRET and PAYPAL_WEBHOOK_ID belong to one app at PAYPAL_API_URL.",
      ),
  };
}
