import { Router } from "express";
import { Refusal } from "../payments/refusal";
import { monthsAfter } from "../payments/values";
import { announceUpdate, cancel, collectWhatIsOwed, refund } from "./billing";
import * as requests from "./requests";
import { chargesOf, found, invalid, type StripeDesk, stripeId } from "./state";
import { chargeView, disputeView, invoiceView, list, scheduleView, subscriptionView } from "./views";

export function billingApi(desk: StripeDesk): Router {
  const { state } = desk;

  function live(id: string) {
    const subscription = found(state.subscriptions, id);
    if (subscription.status === "canceled") throw invalid("A canceled subscription cannot be changed.");
    return subscription;
  }

  function scheduled(id: string) {
    const subscription = state.subscriptions.find(({ schedule }) => schedule?.id === id);
    if (!subscription?.schedule) throw invalid("The schedule is not active.");
    return { subscription, schedule: subscription.schedule };
  }

  function billedWith(invoiceId: string) {
    const owner = state.subscriptions.find(({ invoices }) => invoices.some(({ id }) => id === invoiceId));
    if (!owner) throw new Refusal(404, "resource_missing", "No such invoice.");
    return owner;
  }

  function updateSchedule(id: string, body: unknown) {
    const { subscription, schedule } = scheduled(id);
    if (requests.ScheduleDefaults.safeParse(body).success) return scheduleView(subscription, schedule);
    const [current, next] = requests.ScheduleUpdate.parse(body).phases;
    const running = schedule.phases.find(({ end }) => end > subscription.periodStart);
    if (current.start_date !== running?.start) throw invalid("The current phase's start date cannot change.");
    if (subscription.status === "trialing" && current.trial_end !== subscription.anchor) {
      throw invalid("The sandbox does not end a trial early.");
    }
    const pricesOf = (phase: typeof current | typeof next) =>
      phase.items.map(({ price }) => found(state.prices, price));
    const end = monthsAfter(subscription.anchor, subscription.cyclesRun + next.duration.interval_count);
    schedule.phases = [
      {
        start: current.start_date,
        end: current.end_date,
        prices: pricesOf(current),
        metadata: current.metadata,
      },
      { start: current.end_date, end, prices: pricesOf(next), metadata: next.metadata },
    ];
    subscription.prices = pricesOf(current);
    return scheduleView(subscription, schedule);
  }

  return Router()
    .post("/subscriptions/:id", ({ params, body }, response) => {
      const update = requests.SubscriptionUpdate.parse(body);
      const subscription = live(params.id);
      if ("default_payment_method" in update) {
        const { card } = found(state.customers, subscription.customer);
        if (card !== update.default_payment_method) throw invalid("The customer has no such card.");
        Object.assign(subscription, { card, declining: false });
      } else {
        if (subscription.schedule) throw invalid("A schedule manages this subscription's cancellation.");
        subscription.cancelAtPeriodEnd = update.cancel_at_period_end;
      }
      announceUpdate(desk, subscription);
      response.json(subscriptionView(subscription));
    })
    .delete("/subscriptions/:id", ({ params }, response) => {
      const subscription = live(params.id);
      cancel(desk, subscription);
      response.json(subscriptionView(subscription));
    })
    .post("/subscription_schedules", ({ body }, response) => {
      const subscription = live(requests.NewSchedule.parse(body).from_subscription);
      if (subscription.schedule) throw invalid("The subscription already has a schedule.");
      const { periodStart: start, periodEnd: end, prices } = subscription;
      subscription.schedule = { id: stripeId("sub_sched"), phases: [{ start, end, prices, metadata: {} }] };
      announceUpdate(desk, subscription);
      response.json(scheduleView(subscription, subscription.schedule));
    })
    .post("/subscription_schedules/:id", ({ params, body }, response) =>
      response.json(updateSchedule(params.id, body)),
    )
    .post("/subscription_schedules/:id/release", ({ params }, response) => {
      const { subscription, schedule } = scheduled(params.id);
      subscription.schedule = undefined;
      announceUpdate(desk, subscription);
      response.json(scheduleView(subscription, schedule));
    })
    .get("/invoices", ({ query }, response) => {
      const { subscription: id, status, expand } = requests.InvoiceQuery.parse(query);
      const subscription = found(state.subscriptions, id);
      const invoices = subscription.invoices
        .filter((invoice) => !status || invoice.status === status)
        .reverse();
      response.json(list(invoices.map((invoice) => invoiceView(subscription, invoice, Boolean(expand)))));
    })
    .get("/invoices/:id", ({ params }, response) => {
      const owner = billedWith(params.id);
      response.json(invoiceView(owner, found(owner.invoices, params.id)));
    })
    .post("/invoices/:id/pay", ({ params }, response) => {
      const owner = billedWith(params.id);
      const invoice = found(owner.invoices, params.id);
      if (invoice.status === "paid") throw invalid("The invoice is already paid.");
      collectWhatIsOwed(desk, owner);
      response.json(invoiceView(owner, invoice));
    })
    .get("/charges", ({ query }, response) => {
      const { customer } = requests.ChargeQuery.parse(query);
      const owned = state.subscriptions.filter((subscription) => subscription.customer === customer);
      response.json(list(chargesOf(owned).reverse().map(chargeView)));
    })
    .get("/disputes", ({ query }, response) => {
      const id = requests.DisputeQuery.parse(query).charge;
      const disputed = chargesOf(state.subscriptions).filter(
        ({ charge }) => charge.id === id && charge.dispute,
      );
      response.json(list(disputed.map(disputeView)));
    })
    .post("/refunds", ({ body }, response) => {
      const { payment_intent, amount } = requests.NewRefund.parse(body);
      const paid = chargesOf(state.subscriptions).find(({ charge }) => charge.intent === payment_intent);
      if (!paid) throw new Refusal(404, "resource_missing", "No such payment_intent.");
      if (!refund(desk, paid, amount))
        throw new Refusal(400, "charge_already_refunded", "Nothing is left to refund.");
      response.json({ id: stripeId("re"), object: "refund", payment_intent, status: "succeeded" });
    });
}
