import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import Stripe from "stripe";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { DAY, HOUR, later, MINUTE } from "~/platform/clock";
import { paymentsProblems, paymentsSettings } from "~/platform/settings/payments";
import { monthsAfter } from "~/sandbox/payments/values";
import { checkPayments, type Payments } from "~/services/payments/connect";
import { type CheckoutRequest, type Method, toCents, toDecimal } from "~/services/payments/payment-provider";
import { cycleOf } from "~/services/payments/paypal/read";
import { METHODS, press, startProviders } from "./providers";

const BASIC = { id: "basic", name: "Basic Plan", cents: 3500 };
const SMS = { id: "sms", name: "SMS add-on", cents: 500 };
const PREMIUM = { id: "premium", name: "Premium Plan", cents: 5500 };
const URLS = { successUrl: "https://app.example/payment-success", cancelUrl: "https://app.example/payment" };

let time: Date;
let providers: Awaited<ReturnType<typeof startProviders>>;
let payments: Payments;
const clock = { now: () => time };

beforeEach(async () => {
  time = new Date("2027-01-31T15:00:00Z");
  providers = await startProviders(clock);
  payments = providers.connect();
});
afterEach(() => providers.close());

function provider(method: Method) {
  const connected = payments[method];
  if (!connected) throw new Error(`${method} is not connected`);
  return connected;
}

async function open(method: Method, changes: Partial<CheckoutRequest> = {}) {
  const request = {
    reference: randomUUID(),
    items: [BASIC, SMS],
    expiresAt: later(time, HOUR),
    ...URLS,
    ...changes,
  };
  return { ...(await provider(method).createCheckout(request)), request };
}

async function buy(method: Method, changes?: Partial<CheckoutRequest>) {
  const checkout = await open(method, changes);
  return { ...checkout, returned: await press(checkout.url, "pay") };
}

describe.each(METHODS)("%s", (method) => {
  const read = (id: string) => provider(method).read(id);

  test("a paid checkout returns with its reference and reads as one payment", async () => {
    const { id, request, returned } = await buy(method);
    const name = { card: "session_id", paypal: "paymentId", crypto: "charge_id" }[method];
    expect(returned?.searchParams.get(name)).toBe(method === "card" ? id : request.reference);
    expect((await read(id)).payments).toMatchObject([
      { cents: 4000, state: "paid", items: ["basic", "sms"] },
    ]);
  });

  test("a declined checkout takes nothing, and in time is abandoned", async () => {
    const { id, url } = await open(method);
    expect((await press(url, "decline"))?.pathname).toBe("/payment");
    time = later(time, 4 * HOUR);
    expect(await read(id)).toEqual({ status: "abandoned", payments: [] });
    expect(await press(url, "pay")).toBeUndefined();
  });

  test("a webhook names its order, unless it is altered, unsigned or stale", async () => {
    const { id, request } = await buy(method);
    await read(id);
    const { outbox } = providers.sandboxes[method];
    const bodies = outbox.take();
    expect(bodies.length).toBeGreaterThan(0);
    const verify = (body: string, headers = {}) => provider(method).verifyWebhook(body, new Headers(headers));
    for (const body of bodies) {
      const hint = await verify(body, outbox.sign(body));
      expect(hint?.ids).toContain(method === "card" ? request.reference : id);
      expect(await verify(JSON.stringify(JSON.parse(body)), outbox.sign(body))).toBeUndefined();
      expect(await verify(body)).toBeUndefined();
    }
    const body = bodies[0] ?? "";
    const signed = outbox.sign(body);
    time = later(time, method === "paypal" ? 5 * DAY : 6 * MINUTE);
    expect(await verify(body, signed)).toBeUndefined();
  });

  test("an outage and a lost answer are told apart", async () => {
    const { id } = await open(method);
    providers.sandboxes[method].act("down");
    await expect(read(id)).rejects.toMatchObject({ reason: "unavailable" });
    providers.sandboxes[method].act("silent");
    await expect(read(id)).rejects.toMatchObject({ reason: "timeout" });
  });

  test("a return address that is not https is refused", async () => {
    await expect(open(method, { successUrl: "http://app.example/" })).rejects.toMatchObject({
      reason: "invalid",
    });
  });

  test("a payment survives a restart of the sandbox", async () => {
    const { id } = await buy(method);
    const before = await read(id);
    await providers.stop();
    providers = await startProviders(clock, providers.stateDir);
    payments = providers.connect();
    expect(await read(id)).toEqual(before);
  });

  test("a webhook that the product refuses is sent again", async () => {
    const { id } = await buy(method);
    await read(id);
    const bodies: string[] = [];
    providers.site.post("/webhooks/:provider", async (request, response) => {
      bodies.push(await text(request));
      response.sendStatus(bodies.length === 1 ? 500 : 200);
    });
    providers.sandboxes[method].act("release");
    await expect.poll(() => bodies.lastIndexOf(bodies[0] ?? "")).toBeGreaterThan(0);
  });
});

describe.each(["card", "paypal"] as const)("a %s subscription", (method) => {
  const read = (id: string) => provider(method).read(id);
  const cycles = async (id: string) =>
    (await read(id)).payments
      .map(({ cycle, cents, items }) => `${cycle?.start.toISOString().slice(0, 10)} ${items} ${cents}`)
      .sort();

  test("changes plan at the next renewal, and keeps its day of the month", async () => {
    const { id } = await buy(method);
    const approval = await provider(method).subscriptions?.change(id, [PREMIUM], URLS);
    if (approval) await press(approval, "pay");
    expect((await read(id)).renewal).toMatchObject({ items: ["premium"], cents: 5500 });
    time = later(time, 60 * DAY);
    expect(await cycles(id)).toEqual([
      "2027-01-31 basic,sms 4000",
      "2027-02-28 premium 5500",
      "2027-03-31 premium 5500",
    ]);
  });

  test("with a deferred start takes nothing until then, even if the plan changes", async () => {
    const { id } = await buy(method, { firstChargeAt: later(time, 10 * DAY) });
    const approval = await provider(method).subscriptions?.change(id, [PREMIUM], URLS);
    if (approval) await press(approval, "pay");
    expect(await read(id)).toMatchObject({ status: "active", payments: [] });
    time = later(time, 10 * DAY);
    expect(await cycles(id)).toEqual(["2027-02-10 premium 5500"]);
  });

  test("stops with a plan change pending, and stopping again is harmless", async () => {
    const { id } = await buy(method);
    const { subscriptions } = provider(method);
    await subscriptions?.change(id, [PREMIUM], URLS);
    await subscriptions?.stopRenewal(id);
    await subscriptions?.stopRenewal(id);
    time = later(time, 70 * DAY);
    expect(await read(id)).toMatchObject({ status: "ended", payments: [{ cents: 4000 }] });
  });

  test("stopped while a renewal is failing is never charged by a later retry", async () => {
    const { id } = await buy(method);
    const sandbox = providers.sandboxes[method];
    const providerId = sandbox.state.subscriptions[0]?.id;
    sandbox.act("fail-renewals", providerId);
    time = later(time, 29 * DAY);
    expect((await read(id)).status).toBe("failing");
    await provider(method).subscriptions?.stopRenewal(id);
    sandbox.act("allow-renewals", providerId);
    time = later(time, 20 * DAY);
    expect(await read(id)).toMatchObject({ status: "ended", payments: [{ cents: 4000 }] });
  });

  test("has its products made once, and a new price made beside the old", async () => {
    const create = (cents: number) =>
      providers.connect()[method]?.subscriptions?.createProducts([{ ...BASIC, cents }]);
    const first = await create(3500);
    expect(await create(3500)).toEqual(first);
    expect(await create(3900)).not.toEqual(first);
    expect(providers.sandboxes[method].state.products).toHaveLength(1);
  });
});

test("the Stripe sandbox refuses what Stripe refuses", async () => {
  const { hostname: host, port } = new URL(providers.env.STRIPE_API_URL ?? "");
  const stripe = new Stripe(providers.env.STRIPE_SECRET_KEY ?? "", { host, port, protocol: "http" });
  const { id } = await buy("card");
  await provider("card").subscriptions?.change(id, [PREMIUM], URLS);
  const subscription = providers.sandboxes.card.state.subscriptions[0]?.id ?? "";
  await expect(stripe.subscriptions.update(subscription, { cancel_at_period_end: true })).rejects.toThrow(
    /schedule/,
  );
  await expect(stripe.subscriptionSchedules.create({ from_subscription: subscription })).rejects.toThrow(
    /already/,
  );
  await expect(stripe.checkout.sessions.expire(id)).rejects.toThrow(/open/);
  await expect(stripe.rawRequest("POST", "/v1/customers", { colour: "red" })).rejects.toThrow(/colour/);
  await expect(open("card", { firstChargeAt: later(time, DAY) })).rejects.toMatchObject({
    reason: "invalid",
  });
  await expect(open("card", { expiresAt: later(time, MINUTE) })).rejects.toMatchObject({ reason: "invalid" });
});

test("doctor names the setting behind each wrong key", async () => {
  expect(await checkPayments(payments)).toEqual([]);
  const wrong = {
    STRIPE_SECRET_KEY: "sk_test_wrong",
    PAYPAL_WEBHOOK_ID: "WRONG",
    COINBASE_API_KEY_ID: "wrong",
  };
  const problems = await checkPayments(providers.connect(wrong));
  expect(problems).toEqual(Object.keys(wrong).map((name) => expect.stringContaining(name)));
});

test("settings name what is missing, and take a key pasted with \\n", () => {
  expect(paymentsProblems({ STRIPE_SECRET_KEY: "sk_x" })).toEqual([
    expect.stringMatching(/^STRIPE_WEBHOOK_SECRET/),
  ]);
  const pem = providers.env.COINBASE_API_KEY_SECRET ?? "";
  expect(paymentsSettings.COINBASE_API_KEY_SECRET.parse(pem.replaceAll("\n", "\\n"))).toBe(pem);
  expect(paymentsSettings.COINBASE_API_KEY_SECRET.safeParse("secret").success).toBe(false);
});

test("any amount survives being written as a decimal", () => {
  fc.assert(
    fc.property(fc.nat(10_000_000), (cents) => toCents(toDecimal(cents)) === cents),
    { seed: 5 },
  );
});

test("a PayPal payment taken a day early or ten days late belongs to its own cycle", () => {
  const starts = fc.date({ min: new Date("2027-01-01"), max: new Date("2029-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(starts, fc.nat(30), fc.integer({ min: -DAY, max: 10 * DAY }), (start, months, drift) => {
      const due = monthsAfter(start.getTime(), months);
      expect(cycleOf(start, new Date(due + drift)).start.getTime()).toBe(due);
    }),
    { seed: 5 },
  );
});
