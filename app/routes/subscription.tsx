import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { paymentMethodPage, resumeSubscription } from "~/domain/billing/manage";
import { overviewOf, refreshSubscription } from "~/domain/billing/overview";
import { cancelReasonSchema, giveCancelReason } from "~/domain/divorce/cancel-reason";
import { postedForm, submit } from "~/http/forms";
import { requireUser } from "~/http/guards";
import { redirectWithNotice, seeOther } from "~/http/redirects";
import billingStyles from "~/ui/billing/billing.css?inline";
import { SubscriptionOptions } from "~/ui/billing/subscription";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Subscription", styles: [billingStyles] };

const NOT_APPROVED = "The change was not approved at PayPal, so your plan stays as it was.";

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args);
  const { ctx } = args.context;
  const query = new URL(args.request.url).searchParams;
  if (query.has("from")) await refreshSubscription(ctx, user);
  return { overview: await overviewOf(ctx, user), problem: query.has("declined") ? NOT_APPROVED : undefined };
}

export async function action(args: ActionFunctionArgs) {
  const user = await requireUser(args);
  const { ctx } = args.context;
  if ((await postedForm(args)).text("intent") === "reason") {
    return submit(args, cancelReasonSchema, async (form) => {
      const thanks = await giveCancelReason(ctx, user, form);
      return thanks ? redirectWithNotice(args, "/subscription", thanks) : seeOther("/subscription");
    });
  }
  return submit(args, z.object({ intent: z.enum(["resume", "payment-method"]) }), async ({ intent }) => {
    const page = await (intent === "resume" ? resumeSubscription : paymentMethodPage)(ctx, user);
    return page
      ? redirect(page, 303)
      : redirectWithNotice(args, "/subscription", "Your subscription will renew again.");
  });
}

export default function Subscription() {
  return <SubscriptionOptions {...(useLoaderData() as Awaited<ReturnType<typeof loader>>)} />;
}
