import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { z } from "zod";
import { billingForm } from "~/domain/billing/billing-form";
import { startCheckout } from "~/domain/billing/checkout";
import { startPreview } from "~/domain/billing/preview";
import { shopFor } from "~/domain/billing/shop";
import { addressCookie } from "~/http/cookies";
import { postedForm, submit } from "~/http/forms";
import { requireCouple, requireMember } from "~/http/guards";
import { seeOther } from "~/http/redirects";
import billingStyles from "~/ui/billing/billing.css?inline";
import { Checkout } from "~/ui/billing/checkout";
import { Plans } from "~/ui/billing/plans";
import { SubscriptionOptions } from "~/ui/billing/subscription";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Choose a plan", styles: [billingStyles] };

const LOG_IN = "Please log in to continue";

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireMember(args, LOG_IN);
  const query = new URL(args.request.url).searchParams;
  const shop = await shopFor(args.context.ctx, user, {
    plan: query.get("plan"),
    smsAddOn: query.has("sms"),
    unpaid: query.get("unpaid"),
    switching: query.has("switch"),
  });
  if (shop.screen === "plans" && !shop.paidThrough) await requireCouple(args);
  const { userId, ...address } = (await addressCookie.read(args)) ?? {};
  return { ...shop, address: userId === user.id ? address : {} };
}

export async function action(args: ActionFunctionArgs) {
  const { ctx } = args.context;
  if ((await postedForm(args)).text("intent") === "preview") {
    const { user } = await requireCouple(args);
    return submit(args, z.object({}), async () => {
      await startPreview(ctx, user);
      return seeOther("/chatbot");
    });
  }
  const user = await requireMember(args, LOG_IN);
  return submit(args, billingForm, async (form) => {
    const page = await startCheckout(ctx, user, form);
    const { fullName, address, city, state, zipCode, country } = form;
    await addressCookie.write(args, { userId: user.id, fullName, address, city, state, zipCode, country });
    return redirect(page, 303);
  });
}

export default function Payment() {
  const shop = useLoaderData() as Awaited<ReturnType<typeof loader>>;
  if (shop.screen === "manage") return <SubscriptionOptions {...shop} />;
  return shop.screen === "checkout" ? <Checkout {...shop} /> : <Plans {...shop} />;
}
