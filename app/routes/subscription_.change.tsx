import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { requireOffer } from "~/domain/billing/catalogue";
import { changePlan } from "~/domain/billing/manage";
import { changeView } from "~/domain/billing/shop";
import { submit } from "~/http/forms";
import { requireUser } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import billingStyles from "~/ui/billing/billing.css?inline";
import { ConfirmChange } from "~/ui/billing/confirm";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Change plan", styles: [billingStyles] };

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args);
  const query = new URL(args.request.url).searchParams;
  const view = await changeView(args.context.ctx, user, query.get("plan"), query.has("sms"));
  if (!view) throw redirect("/subscription");
  return view;
}

export async function action(args: ActionFunctionArgs) {
  const user = await requireUser(args);
  const { ctx } = args.context;
  return submit(
    args,
    z.object({ plan: z.string().optional(), sms: z.string().optional() }),
    async ({ plan, sms }) => {
      const approval = await changePlan(ctx, user, requireOffer(ctx, plan, Boolean(sms)));
      if (approval) return redirect(approval, 303);
      return redirectWithNotice(
        args,
        "/subscription",
        "Your plan changes at the start of your next billing period.",
      );
    },
  );
}

export default function Change() {
  return <ConfirmChange {...useLoaderData<typeof loader>()} />;
}
