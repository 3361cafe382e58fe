import { type Request, type RequestHandler, Router } from "express";
import { Refusal } from "../payments/refusal";
import { approve, cancel, findSale, paypalId, takeBack } from "./billing";
import * as requests from "./requests";
import type { PaypalDesk, Subscription } from "./state";
import { approvalLinks, planView, subscriptionView, transactionView } from "./views";

const SUBSCRIPTION = "/v1/billing/subscriptions/:id";

function found<T extends { id: string }>(list: T[], id: string | undefined): T {
  const match = list.find((object) => object.id === id);
  if (!match) throw new Refusal(404, "INVALID_RESOURCE_ID", "The resource does not exist.");
  return match;
}

const wrongStatus = () => new Refusal(422, "SUBSCRIPTION_STATUS_INVALID", "Its status does not allow that.");

export function billingApi(desk: PaypalDesk): Router {
  const { state } = desk;
  const replies = new Map<string, object>();

  /** A repeated PayPal-Request-Id gets the first answer again. */
  const creating =
    (create: (request: Request) => object): RequestHandler =>
    (request, response) => {
      const key = request.get("paypal-request-id");
      const earlier = key && replies.get(key);
      const reply = earlier || create(request);
      if (key) replies.set(key, reply);
      response.status(earlier ? 200 : 201).json(reply);
    };

  function createProduct({ body }: Request) {
    const product = { id: paypalId("PROD-", 17), ...requests.NewProduct.parse(body) };
    if (state.products.some(({ id }) => id === product.id)) {
      throw new Refusal(422, "DUPLICATE_RESOURCE_IDENTIFIER", "The id is taken.");
    }
    state.products.push(product);
    return product;
  }

  function createPlan({ body }: Request) {
    const { product_id, name, description, billing_cycles, payment_preferences } =
      requests.NewPlan.parse(body);
    const plan = {
      id: paypalId("P-", 24),
      productId: found(state.products, product_id).id,
      name,
      description,
      cents: Math.round(Number(billing_cycles[0].pricing_scheme.fixed_price.value) * 100),
      totalCycles: billing_cycles[0].total_cycles,
      failureThreshold: payment_preferences.payment_failure_threshold,
    };
    state.plans.push(plan);
    return planView(plan);
  }

  function createSubscription({ body }: Request) {
    const {
      plan_id,
      custom_id,
      start_time,
      application_context: urls,
    } = requests.NewSubscription.parse(body);
    const plan = found(state.plans, plan_id);
    const startsAt = start_time ? Date.parse(start_time) : desk.now();
    if (start_time && startsAt <= desk.now()) {
      throw new Refusal(400, "INVALID_PARAMETER_VALUE", "start_time must be in the future.");
    }
    const subscription: Subscription = {
      id: paypalId("I-", 12),
      plan,
      customId: custom_id,
      status: "APPROVAL_PENDING",
      createdAt: desk.now(),
      startsAt,
      approval: { token: paypalId("BA-", 17), plan, urls },
      cyclesRun: 0,
      declines: 0,
      missedCycles: 0,
      declining: false,
      sales: [],
    };
    state.subscriptions.push(subscription);
    return subscriptionView(desk, subscription);
  }

  function refund({ params }: Request) {
    const sale = findSale(desk, params.id ?? "");
    if (!sale) throw new Refusal(404, "INVALID_RESOURCE_ID", "The payment does not exist.");
    if (!takeBack(desk, sale, "REFUNDED"))
      throw new Refusal(422, "CAPTURE_FULLY_REFUNDED", "It was refunded.");
    return { id: paypalId("", 17), status: "COMPLETED" };
  }

  return Router()
    .post("/v1/catalogs/products", creating(createProduct))
    .get("/v1/catalogs/products/:id", ({ params }, response) =>
      response.json(found(state.products, params.id)),
    )
    .post("/v1/billing/plans", creating(createPlan))
    .get("/v1/billing/plans", ({ query }, response) => {
      const { product_id, page, page_size } = requests.PlanQuery.parse(query);
      const plans = state.plans.filter((plan) => !product_id || plan.productId === product_id);
      response.json({ plans: plans.slice((page - 1) * page_size, page * page_size).map(planView) });
    })
    .post("/v1/billing/subscriptions", creating(createSubscription))
    .get(SUBSCRIPTION, ({ params }, response) => {
      response.json(subscriptionView(desk, found(state.subscriptions, params.id)));
    })
    .get(`${SUBSCRIPTION}/transactions`, ({ params, query }, response) => {
      const { start_time, end_time } = requests.TransactionQuery.parse(query);
      const sales = found(state.subscriptions, params.id).sales.filter(({ time }) => {
        return Date.parse(start_time) <= time && time <= Date.parse(end_time);
      });
      response.json(sales.length ? { transactions: sales.map(transactionView) } : {});
    })
    .post(`${SUBSCRIPTION}/revise`, ({ params, body }, response) => {
      const { plan_id, application_context: urls } = requests.Revision.parse(body);
      const subscription = found(state.subscriptions, params.id);
      const plan = found(state.plans, plan_id);
      if (subscription.status !== "ACTIVE") throw wrongStatus();
      if (plan.productId !== subscription.plan.productId) {
        throw new Refusal(422, "PLAN_PRODUCT_NOT_COMPATIBLE", "The plans belong to different products.");
      }
      subscription.approval = { token: paypalId("BA-", 17), plan, urls };
      if (subscription.cardFunded) approve(desk, subscription);
      const links = subscription.cardFunded ? undefined : approvalLinks(desk, subscription);
      response.json({ plan_id, plan_overridden: false, links });
    })
    .post(`${SUBSCRIPTION}/cancel`, ({ params, body }, response) => {
      requests.Cancellation.parse(body);
      if (!cancel(desk, found(state.subscriptions, params.id))) throw wrongStatus();
      response.status(204).end();
    })
    .post("/v2/payments/captures/:id/refund", creating(refund));
}
