import { createHmac } from "node:crypto";
import { Router } from "express";
import { html } from "~/platform/html";
import { sendPage } from "../page";
import { type Row, renewalControls, sendCheckout, sendClosed } from "../payments/controls";
import { type Imitation, startPaymentSandbox } from "../payments/payment-sandbox";
import { day, dollars } from "../payments/values";
import type { SandboxOptions } from "../sandbox";
import { stripeApi } from "./api";
import {
  cancel,
  catchUp,
  collectWhatIsOwed,
  complete,
  dispute,
  refund,
  saveCard,
  winDispute,
} from "./billing";
import {
  amountOf,
  chargesOf,
  found,
  type Paid,
  type StripeDesk,
  type StripeState,
  type Subscription,
  stripeId,
} from "./state";
import { seconds } from "./views";

const TITLE = "Stripe checkout";

const initial = (): StripeState => ({
  secretKey: stripeId("sk_test"),
  webhookSecret: stripeId("whsec"),
  products: [],
  prices: [],
  customers: [],
  sessions: [],
  subscriptions: [],
  portals: [],
});

function paymentRow({ invoice, charge: { intent: id, paidAt, refunded, dispute } }: Paid): Row {
  const text = `${dollars(amountOf(invoice))} on ${day(paidAt)}`;
  if (refunded === amountOf(invoice)) return { text: `${text}: refunded`, controls: [] };
  if (dispute === "needs_response") {
    return { text: `${text}: disputed`, controls: [{ label: "Win the dispute", action: "win-dispute", id }] };
  }
  const controls = [{ label: "Refund", action: "refund", id }];
  if (!dispute) controls.push({ label: "Dispute", action: "dispute", id });
  return { text: `${text}: paid`, controls };
}

function row(subscription: Subscription): Row {
  const { id, prices, status, periodEnd, cancelAtPeriodEnd, declining } = subscription;
  const names = prices.map((price) => price.name).join(" with ");
  const next = status === "canceled" ? "" : `, ${cancelAtPeriodEnd ? "ends" : "renews"} ${day(periodEnd)}`;
  return {
    text: `${names}, ${dollars(amountOf(subscription))} a month: ${status}${next}`,
    controls: status === "canceled" ? [] : renewalControls(id, declining),
    payments: chargesOf([subscription]).map(paymentRow),
  };
}

const openSession = ({ state }: StripeDesk, id: string) =>
  state.sessions.find((session) => session.id === id && session.status === "open");

function pages(desk: StripeDesk): Router {
  return Router()
    .all("/checkout/:id", (request, response) => {
      const session = openSession(desk, request.params.id);
      if (!session) return sendClosed(response, TITLE);
      if (request.method !== "POST") {
        return sendCheckout(response, TITLE, [
          ...session.prices.map(({ name, cents }) => `${name}: ${dollars(cents)}`),
          `${dollars(amountOf(session))} a month, from ${session.trialEnd ? day(session.trialEnd) : "today"}`,
        ]);
      }
      if (request.body.choice !== "pay") return response.redirect(303, session.cancelUrl ?? "/sandbox");
      complete(desk, session);
      response.redirect(303, session.successUrl.replace("{CHECKOUT_SESSION_ID}", session.id));
    })
    .all("/portal/:id", (request, response) => {
      const title = "Stripe customer portal";
      const portal = desk.state.portals.find(({ id }) => id === request.params.id);
      if (!portal) return sendClosed(response, title);
      if (request.method !== "POST") {
        const form = html`<form method="post"><button>Use a card that works</button></form>
<p><a href="${portal.returnUrl}">Back to the app</a></p>`;
        return sendPage(response, title, form);
      }
      saveCard(desk, found(desk.state.customers, portal.customer));
      response.redirect(303, portal.returnUrl);
    });
}

function imitate(desk: StripeDesk): Imitation {
  const { state } = desk;
  const onSubscription =
    (change: (desk: StripeDesk, subscription: Subscription) => unknown) => (id: string) => {
      const subscription = state.subscriptions.find((subscription) => subscription.id === id);
      if (subscription) change(desk, subscription);
    };
  const onCharge = (change: (desk: StripeDesk, paid: Paid) => unknown) => (id: string) => {
    const paid = chargesOf(state.subscriptions).find(({ charge }) => charge.intent === id);
    if (paid) change(desk, paid);
  };
  return {
    api: stripeApi(desk),
    pages: pages(desk),
    env: (apiUrl) => ({
      STRIPE_API_URL: apiUrl,
      STRIPE_SECRET_KEY: state.secretKey,
      STRIPE_WEBHOOK_SECRET: state.webhookSecret,
    }),
    sign(body) {
      const t = seconds(desk.now());
      const v1 = createHmac("sha256", state.webhookSecret).update(`${t}.${body}`).digest("hex");
      return { "stripe-signature": `t=${t},v1=${v1}` };
    },
    catchUp: () => catchUp(desk),
    rows: () => state.subscriptions.map(row),
    actions: {
      pay(id) {
        const session = openSession(desk, id);
        if (session) complete(desk, session);
      },
      cancel: onSubscription(cancel),
      "fail-renewals": onSubscription((_desk, subscription) =>
        Object.assign(subscription, { declining: true }),
      ),
      "allow-renewals": onSubscription((_desk, subscription) =>
        collectWhatIsOwed(desk, Object.assign(subscription, { declining: false })),
      ),
      refund: onCharge(refund),
      dispute: onCharge(dispute),
      "win-dispute": onCharge(winDispute),
    },
  };
}

export const startStripeSandbox = (options: SandboxOptions) =>
  startPaymentSandbox("Stripe", options, initial, imitate);
