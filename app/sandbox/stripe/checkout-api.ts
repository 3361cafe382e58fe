import { Router } from "express";
import { DAY, MINUTE } from "~/platform/clock";
import { Refusal } from "../payments/refusal";
import { expire } from "./billing";
import * as requests from "./requests";
import { found, invalid, type Session, type StripeDesk, stripeId } from "./state";
import { customerView, list, priceView, scheduleView, sessionView, subscriptionView } from "./views";

function createSession({ state, now }: StripeDesk, body: unknown): Session {
  const { expires_at = now() + DAY, subscription_data, ...given } = requests.NewSession.parse(body);
  const trialEnd = subscription_data?.trial_end;
  if (expires_at < now() + 30 * MINUTE || expires_at > now() + DAY) {
    throw invalid("expires_at must be 30 minutes to 24 hours away.");
  }
  if (trialEnd !== undefined && (trialEnd < now() + 2 * DAY || trialEnd > now() + 730 * DAY)) {
    throw invalid("trial_end must be 48 hours to 730 days away.");
  }
  return {
    id: stripeId("cs_test"),
    status: "open",
    customer: found(state.customers, given.customer).id,
    reference: given.client_reference_id,
    prices: given.line_items.map((line) => found(state.prices, line.price)),
    subscriptionMetadata: subscription_data?.metadata ?? {},
    trialEnd,
    successUrl: given.success_url,
    cancelUrl: given.cancel_url,
    expiresAt: expires_at,
  };
}

export function checkoutApi(desk: StripeDesk): Router {
  const { state } = desk;
  return Router()
    .post("/products", ({ body }, response) => {
      const product = requests.NewProduct.parse(body);
      if (state.products.some(({ id }) => id === product.id)) {
        throw new Refusal(400, "resource_already_exists", "Product already exists.");
      }
      state.products.push(product);
      response.json({ ...product, object: "product" });
    })
    .post("/prices", ({ body }, response) => {
      const {
        product,
        unit_amount: cents,
        lookup_key: lookupKey,
        transfer_lookup_key,
      } = requests.NewPrice.parse(body);
      const price = {
        id: stripeId("price"),
        product,
        name: found(state.products, product).name,
        cents,
        lookupKey,
      };
      const holder = state.prices.find((price) => lookupKey && price.lookupKey === lookupKey);
      if (holder && !transfer_lookup_key) throw invalid("A price already uses that lookup key.");
      if (holder) holder.lookupKey = undefined;
      state.prices.push(price);
      response.json(priceView(price));
    })
    .get("/prices", ({ query }, response) => {
      const keys = requests.PriceQuery.parse(query).lookup_keys;
      response.json(
        list(state.prices.filter(({ lookupKey = "" }) => keys.includes(lookupKey)).map(priceView)),
      );
    })
    .post("/customers", ({ body }, response) => {
      const given = requests.NewCustomer.parse(body);
      const id = stripeId("cus");
      state.customers.push({ id, metadata: given.metadata });
      response.json({ id, object: "customer", ...given });
    })
    .post("/checkout/sessions", ({ body }, response) => {
      const session = createSession(desk, body);
      state.sessions.push(session);
      response.json(sessionView(desk, session));
    })
    .get("/checkout/sessions/:id", ({ params, query }, response) => {
      const { expand } = requests.SessionQuery.parse(query);
      const session = found(state.sessions, params.id);
      if (!expand.length || !session.subscription) return response.json(sessionView(desk, session));
      const subscription = found(state.subscriptions, session.subscription);
      const schedule = expand.includes("subscription.schedule") && subscription.schedule;
      response.json({
        ...sessionView(desk, session),
        subscription: {
          ...subscriptionView(subscription),
          ...(expand.includes("subscription.customer") && {
            customer: customerView(found(state.customers, subscription.customer)),
          }),
          ...(schedule && { schedule: scheduleView(subscription, schedule) }),
        },
      });
    })
    .post("/checkout/sessions/:id/expire", ({ params }, response) => {
      const session = found(state.sessions, params.id);
      if (session.status !== "open") throw invalid("Only an open session can be expired.");
      expire(desk, session);
      response.json(sessionView(desk, session));
    })
    .get("/billing_portal/configurations", (_request, response) => {
      response.json(
        list([
          { id: "bpc_sandbox", is_default: true, features: { payment_method_update: { enabled: true } } },
        ]),
      );
    })
    .post("/billing_portal/sessions", ({ body }, response) => {
      const { customer, return_url } = requests.NewPortal.parse(body);
      const id = stripeId("bps");
      state.portals.push({ id, customer: found(state.customers, customer).id, returnUrl: return_url });
      response.json({ id, object: "billing_portal.session", url: `${desk.pagesUrl}/portal/${id}` });
    });
}
