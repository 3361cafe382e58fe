import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { awaitedCode, confirmCode } from "~/domain/texting/enable";
import { CHECK_NUMBER, SMS_ENABLED } from "~/domain/texting/wording";
import { onceOnly, submit } from "~/http/forms";
import { requireCouple } from "~/http/guards";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import type { Screen } from "~/ui/site";
import { EnterCode } from "~/ui/texting/enter-code";
import styles from "~/ui/texting/texting.css?inline";

export const handle: Screen = { title: "Enter your code", styles: [styles] };

export async function loader(args: LoaderFunctionArgs) {
  const { companion } = await requireCouple(args);
  const { ctx } = args.context;
  const awaited = await awaitedCode(ctx, companion.id);
  if (!awaited) throw seeOther("/sms");
  return {
    number: awaited.number,
    failure: awaited.undelivered ? CHECK_NUMBER : undefined,
    hasSandbox: ctx.settings.mode === "local" && ctx.settings.TWILIO_API_URL.startsWith("http:"),
  };
}

export const action = onceOnly(async (args) => {
  const couple = await requireCouple(args);
  return submit(args, z.object({ code: z.string().default("") }), async ({ code }) => {
    await confirmCode(args.context.ctx, couple, code);
    return redirectWithNotice(args, "/sms", SMS_ENABLED);
  });
});

export default function SmsCodeRoute() {
  return <EnterCode {...useLoaderData<typeof loader>()} />;
}
