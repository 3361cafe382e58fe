import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { cancelSubscription } from "~/domain/billing/manage";
import { standingOf } from "~/domain/billing/standing";
import { momentLabel } from "~/domain/billing/wording";
import { handleButton } from "~/http/forms";
import { requireUser } from "~/http/guards";
import { redirectWithNotice } from "~/http/redirects";
import { ConfirmCancel } from "~/ui/billing/confirm";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Cancel Subscription" };

const RESULTS = {
  cancelled:
    "Your subscription has been cancelled. You will have access until the end of your current billing period.",
  ended: "Your subscription has been cancelled, and you will not be charged again.",
  unconfirmed:
    "Your cancellation is recorded. The payment provider is not answering, so we will keep telling it until it confirms.",
  none: "You have no subscription that renews.",
};

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args);
  const { subscription, paidThrough } = await standingOf(args.context.ctx, user);
  if (!subscription) throw redirect("/subscription");
  return { accessUntil: paidThrough && momentLabel(paidThrough, user.timeZone) };
}

export async function action(args: ActionFunctionArgs) {
  const user = await requireUser(args);
  return handleButton(args, async () => {
    const result = await cancelSubscription(args.context.ctx, user);
    return redirectWithNotice(args, "/subscription", RESULTS[result]);
  });
}

export default function Cancel() {
  return <ConfirmCancel {...useLoaderData<typeof loader>()} />;
}
