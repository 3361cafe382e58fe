import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { featuresOf } from "~/domain/billing/catalogue";
import { dollars } from "~/domain/billing/offers";
import { PLAN_IDS, PLANS } from "~/domain/billing/plans";
import { FACES } from "~/domain/companions/ready-made";
import { handleButton } from "~/http/forms";
import { seeOther } from "~/http/redirects";
import { sessionOf } from "~/http/session";
import { Welcome } from "~/ui/accounts/welcome";
import styles from "~/ui/accounts/welcome.css?inline";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Welcome", styles: [styles], fullScreen: true };

export async function loader(args: LoaderFunctionArgs) {
  const session = await sessionOf(args);
  if (session && "user" in session) throw redirect("/create-husband");
  const { ctx } = args.context;
  const plans = PLAN_IDS.map((plan) => ({
    name: PLANS[plan].name,
    price: dollars(PLANS[plan].cents),
    features: featuresOf(ctx, { plan, smsAddOn: false }),
  }));
  return { faces: FACES, plans, previewMinutes: ctx.settings.PREVIEW_MINUTES };
}

export const action = (args: ActionFunctionArgs) =>
  handleButton(args, async () => seeOther("/terms-of-service"));

export default function WelcomeRoute() {
  return <Welcome {...useLoaderData<typeof loader>()} />;
}
