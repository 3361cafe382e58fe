// What the payment checks need done at a provider: by a sandbox's controls, or by its test mode and the operator.
import { randomUUID } from "node:crypto";
import Stripe from "stripe";
import { expect } from "vitest";
import { HOUR, later, SECOND, systemClock } from "~/platform/clock";
import { connectPayments } from "~/services/payments/connect";
import { press, startProviders } from "../billing/providers";
import { testClock } from "../support/app";
import { A_PERSON, askOperator, settingsFrom } from "./keys";

export const BASIC = { id: "basic", name: "Basic Plan", cents: 3500 };
export const URLS = {
  successUrl: "https://app.example/payment-success",
  cancelUrl: "https://app.example/payment",
};

export const order = () => ({
  reference: randomUUID(),
  items: [BASIC],
  expiresAt: later(new Date(), HOUR),
  ...URLS,
});

export async function sandboxTill(method) {
  const clock = testClock();
  const providers = await startProviders(clock);
  const provider = providers.connect()[method];
  const sandbox = providers.sandboxes[method];
  return {
    provider,
    pay: (url) => press(url, "pay"),
    close: providers.close,
    async subscribeOnAClock() {
      const { id, url } = await provider.createCheckout(order());
      await press(url, "pay");
      return {
        id,
        declineRenewals: async () => sandbox.act("fail-renewals", sandbox.state.subscriptions.at(-1).id),
        moveTo: async (time) => clock.advance(time.getTime() - clock.now().getTime()),
        saveWorkingCard: async () =>
          press(await provider.subscriptions.paymentMethodUrl(id, URLS.cancelUrl), "pay"),
      };
    },
  };
}

export function realTill(method) {
  const settings = settingsFrom(process.env);
  const provider = connectPayments(settings, systemClock)[method];
  const tidyUp = [];
  const pay = (url) =>
    askOperator(`Pay with ${provider.name}'s test card or account. The page after it will not load.\n${url}`);
  return {
    provider,
    pay,
    close: () => Promise.all(tidyUp.map((step) => step())),
    /** Only a customer who is made with a test clock can be moved through time, so this one is made here. */
    async subscribeOnAClock() {
      const stripe = new Stripe(settings.STRIPE_SECRET_KEY);
      const { testClocks } = stripe.testHelpers;
      const clock = await testClocks.create({ frozen_time: Math.floor(Date.now() / SECOND) });
      tidyUp.push(() => testClocks.del(clock.id));
      const { id: customer } = await stripe.customers.create({ test_clock: clock.id });
      const prices = await provider.subscriptions.createProducts([BASIC]);
      const { id, url } = await stripe.checkout.sessions.create({
        mode: "subscription",
        customer,
        line_items: prices.map((price) => ({ price, quantity: 1 })),
        success_url: URLS.successUrl,
      });
      pay(url);
      await expect.poll(async () => (await provider.read(id)).status, A_PERSON).toBe("active");

      // As Stripe's portal does, this changes only the customer's default.
      async function saveCard(testCard) {
        const card = await stripe.paymentMethods.attach(testCard, { customer });
        await stripe.customers.update(customer, { invoice_settings: { default_payment_method: card.id } });
      }
      return {
        id,
        async declineRenewals() {
          await saveCard("pm_card_chargeCustomerFail");
          await provider.subscriptions.adoptNewCard(id);
        },
        async moveTo(time) {
          await testClocks.advance(clock.id, { frozen_time: Math.floor(time.getTime() / SECOND) });
          await expect.poll(async () => (await testClocks.retrieve(clock.id)).status, A_PERSON).toBe("ready");
        },
        saveWorkingCard: () => saveCard("pm_card_visa"),
      };
    },
  };
}
