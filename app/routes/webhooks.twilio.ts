import type { ActionFunctionArgs } from "@remix-run/node";
import { recordReport } from "~/domain/texting/outcome";
import { receiveText } from "~/domain/texting/receive";
import { readBody } from "~/http/body";
import { postsOnly } from "~/http/webhooks";

export const loader = postsOnly;

export async function action({ request, context: { ctx } }: ActionFunctionArgs) {
  const { pathname, search } = new URL(request.url);
  const body = (await readBody(request)).toString();
  const { sms } = ctx.services;
  if (!sms) return new Response("SMS is switched off.", { status: 404 });
  const event = await sms.readWebhook({ path: pathname + search, headers: request.headers, body });
  if (event === "forged") return new Response("The signature is wrong.", { status: 403 });
  if (event === "malformed") return new Response("MessageSid or From is missing.", { status: 400 });
  if (event.type === "text") return sms.acknowledge(await receiveText(ctx, event));
  await recordReport(ctx, event);
  return new Response(null, { status: 204 });
}
