import type { ActionFunctionArgs } from "@remix-run/node";
import { answerSmsWebhook } from "~/domain/texting/webhook";
import { readBody } from "~/http/body";

export const loader = () => new Response("Webhooks are posted.", { status: 405, headers: { Allow: "POST" } });

export async function action({ request, context }: ActionFunctionArgs) {
  const { pathname, search } = new URL(request.url);
  const body = (await readBody(request)).toString();
  return answerSmsWebhook(context.ctx, { path: pathname + search, headers: request.headers, body });
}
