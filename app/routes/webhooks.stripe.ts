import type { ActionFunctionArgs } from "@remix-run/node";
import { receiveWebhook } from "~/domain/billing/webhooks";
import { readBody } from "~/http/body";

export async function action({ request, context }: ActionFunctionArgs) {
  const body = (await readBody(request)).toString();
  return new Response(null, { status: await receiveWebhook(context.ctx, "card", body, request.headers) });
}

export const loader = () => new Response(null, { status: 405, headers: { Allow: "POST" } });
