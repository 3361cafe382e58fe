import { json, type LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { type Outcome, outcomeOf } from "~/domain/billing/outcome";
import { requireUser } from "~/http/guards";
import { ownHeaders, refreshHeader } from "~/http/redirects";
import billingStyles from "~/ui/billing/billing.css?inline";
import { PaymentOutcome } from "~/ui/billing/payment-outcome";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Your payment", styles: [billingStyles] };
export const headers = ownHeaders;

const REFERENCES = [
  ["session_id", "card"],
  ["paymentId", "paypal"],
  ["charge_id", "crypto"],
] as const;

const REFRESH: Partial<Record<Outcome["state"], HeadersInit>> = {
  processing: { Refresh: "2" },
  paid: refreshHeader(3, "/chatbot"),
};

export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args, "Please log in to continue");
  const query = new URL(args.request.url).searchParams;
  const [name, method] = REFERENCES.find(([name]) => query.get(name)) ?? [];
  const outcome: Outcome = name
    ? await outcomeOf(args.context.ctx, user, method, query.get(name) ?? "")
    : { state: "failed", message: "No payment information found" };
  return json(outcome, { headers: REFRESH[outcome.state] });
}

export default function PaymentSuccess() {
  return <PaymentOutcome outcome={useLoaderData<typeof loader>()} />;
}
