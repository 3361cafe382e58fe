import type { ActionFunctionArgs } from "@remix-run/node";
import { receiveWebhook } from "~/domain/billing/webhooks";
import type { Method } from "~/services/payments/payment-provider";
import { readBody } from "./body";

// PayPal sends a webhook again after a 503.
const STATUSES = { taken: 200, forged: 400, off: 404, unverified: 503 };

export const paymentWebhook =
  (method: Method) =>
  async ({ request, context }: ActionFunctionArgs) => {
    const body = (await readBody(request)).toString();
    const outcome = await receiveWebhook(context.ctx, method, body, request.headers);
    return new Response(null, { status: STATUSES[outcome] });
  };

export const postsOnly = () => new Response(null, { status: 405, headers: { Allow: "POST" } });
