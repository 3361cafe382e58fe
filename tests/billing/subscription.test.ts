import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DAY, HOUR } from "~/platform/clock";
import { startApp, testClock } from "../support/app";
import { PASSWORD } from "../support/people";
import { press } from "./providers";
import { ADDRESS, passDays, quiet, SANDBOX, shopper } from "./shopper";

let app: Awaited<ReturnType<typeof startApp>>;
beforeAll(async () => {
  app = await startApp({}, { clock: testClock(new Date("2027-01-10T17:00:00Z")) });
});
afterAll(() => app.close());

describe.each(["card", "paypal"] as const)("a %s subscription", (method) => {
  const sandbox = () => app.sandboxes[SANDBOX[method]];
  const otherMethod = method === "card" ? "paypal" : "card";
  async function subscriber(fields = {}) {
    const robin = await shopper(app);
    await robin.buy(method, fields);
    return robin;
  }
  async function renews(robin) {
    const { status, cancelAtPeriodEnd } = await robin.atProvider(method);
    return !/cancel/i.test(status) && !cancelAtPeriodEnd;
  }

  test("adds the SMS add-on, changes plan and changes back, each from the next period", async () => {
    const robin = await subscriber();
    const page = await robin.confirm("/subscription/change", { plan: "basic", sms: "on" });
    expect(page.text).toMatch(
      /Basic Plan Renews on .* for \$40.*Basic Plan with SMS add-on starts with your next/,
    );
    expect(await robin.access()).toMatchObject({ smsAddOn: false });
    await passDays(app, 32, robin);
    expect(await robin.access()).toMatchObject({ smsAddOn: true });
    await robin.confirm("/subscription/change", { plan: "unlimited" });
    await robin.confirm("/subscription/change", { plan: "basic" });
    await passDays(app, 31, robin);
    expect(await robin.access()).toMatchObject({ plan: "basic", smsAddOn: false });
    expect(await robin.amounts()).toEqual([3500, 4000, 3500]);
    await robin.post("/subscription/cancel");
  });

  test("cancels at the provider, keeps its paid days, and gets no grace", async () => {
    const robin = await subscriber();
    const page = await robin.post("/subscription/cancel");
    expect(page.text).toContain("You will have access until the end of your current billing period.");
    expect(await renews(robin)).toBe(false);
    await passDays(app, await robin.daysLeft(), robin);
    expect(await robin.access()).toBeDefined();
    await passDays(app, 1);
    expect(await robin.access()).toBeUndefined();
    expect(await robin.amounts()).toEqual([3500]);
    expect(robin.subjects()).toContain("Your Dearly subscription is cancelled");
  });

  test("stops at a divorce, and resumes with one button and no charge", async () => {
    const robin = await subscriber({ plan: "premium" });
    await robin.divorce();
    await quiet(app);
    expect(await renews(robin)).toBe(false);
    await robin.post("/login", { email: robin.user.email, password: PASSWORD });
    expect((await robin.get("/subscription")).text).toMatch(/Nothing is charged today.*Resume Subscription/);
    await robin.confirm("/subscription", { intent: "resume" });
    expect(await robin.amounts()).toEqual([5500]);
    await passDays(app, 32, robin);
    expect(await robin.amounts()).toEqual([5500, 5500]);
    await robin.post("/subscription/cancel");
  });

  test("has three days' grace when a renewal fails, says so, and recovers", async () => {
    const robin = await subscriber();
    const { id } = await robin.atProvider(method);
    sandbox().act("fail-renewals", id);
    await passDays(app, (await robin.daysLeft()) + 2, robin);
    expect(await robin.access()).toBeDefined();
    expect(await robin.notices()).toEqual([
      expect.stringMatching(/^Your renewal of \$35 failed. You have access until/),
    ]);
    expect(robin.subjects()).toContain("Your Dearly renewal failed");
    await passDays(app, 2);
    expect(await robin.access()).toBeUndefined();

    expect(await robin.leaveFor("/subscription", { intent: "payment-method" })).toMatch(/portal|wallet/);
    sandbox().act("allow-renewals", id);
    await passDays(app, 2);
    expect(await robin.access()).toBeDefined();
    expect(await robin.amounts()).toEqual([3500, 3500]);
    await robin.post("/subscription/cancel");
  });

  test.each([otherMethod, "crypto"])("switches to %s with no gap and no day paid twice", async (next) => {
    const robin = await subscriber();
    await passDays(app, 10);
    expect((await robin.buy(next, { switching: "on" })).text).toContain(
      next === "crypto" ? "Payment Successful!" : "All set, with nothing to pay today",
    );
    expect(await renews(robin)).toBe(false);
    await passDays(app, 25, robin);
    const [first, second, ...more] = await robin.periods();
    expect([first.source, second.source, ...more]).toEqual([method, next]);
    expect(second.startsAt).toEqual(first.endsAt);
    expect(robin.subjects().includes("Your Dearly subscription is cancelled")).toBe(next === "crypto");
    await robin.post("/subscription/cancel");
  });

  test("switches on its last day by paying now for a month that starts later", async () => {
    const robin = await subscriber();
    await passDays(app, await robin.daysLeft(), robin);
    await robin.buy(otherMethod, { switching: "on" });
    const [first, second] = await robin.periods();
    expect(second.startsAt).toEqual(first.endsAt);
    expect(second.endsAt - second.startsAt).toBeGreaterThanOrEqual(28 * DAY);
    await robin.post("/subscription/cancel");
  });

  test("is stopped after a deletion during an outage, and a charge made meanwhile is refunded", async () => {
    const robin = await subscriber();
    await passDays(app, await robin.daysLeft(), robin);
    sandbox().act("down");
    await robin.divorce({ deleteAccount: "on" });
    await app.settled();
    expect(await app.ctx.db.user.count({ where: { id: robin.user.id } })).toBe(0);
    app.clock.advance(2 * DAY);
    sandbox().act("hold");
    expect(await renews(robin)).toBe(true);
    sandbox().act("up");
    await app.settled();
    sandbox().act("release");
    expect(await renews(robin)).toBe(false);
    expect((await robin.payments()).map(({ state }) => state)).toEqual(["paid", "refunded"]);
  });

  test("cancelled during an outage says that it is unconfirmed, until it is", async () => {
    const robin = await subscriber();
    sandbox().act("down");
    expect((await robin.post("/subscription/cancel")).text).toMatch(
      /cancellation is recorded.*waiting for the provider/,
    );
    await app.settled();
    sandbox().act("up");
    app.clock.advance(HOUR);
    await quiet(app);
    expect(await renews(robin)).toBe(false);
    expect((await robin.get("/subscription")).text).not.toContain("waiting for the provider");
  });

  test("stops at the under-18 lock, after which nothing can be bought or resumed", async () => {
    const robin = await subscriber();
    await robin.say("I am 15 years old");
    await quiet(app);
    expect(await renews(robin)).toBe(false);
    expect((await robin.post("/subscription", { intent: "resume" })).status).toBe(403);
    expect((await robin.post("/payment", { ...ADDRESS, plan: "basic", method })).status).toBe(403);
  });

  test("loses only the disputed period", async () => {
    const robin = await subscriber();
    await passDays(app, 32, robin);
    const [first, second] = await robin.payments();
    sandbox().act("dispute", first.id);
    await quiet(app);
    expect(await robin.periods()).toMatchObject([{ reference: second.id }]);
    expect((await robin.get("/subscription")).text).toContain("Disputed");
    expect(await renews(robin)).toBe(true);
    await robin.post("/subscription/cancel");
  });
});

test("a PayPal change that the buyer does not approve changes nothing", async () => {
  const robin = await shopper(app);
  await robin.buy("paypal");
  const back = await press(await robin.leaveFor("/subscription/change", { plan: "unlimited" }), "decline");
  expect((await robin.get(String(back))).text).toMatch(/was not approved.*Renews on .* for \$35/);
});

test("a suspended PayPal subscription is replaced by paying again with PayPal", async () => {
  const robin = await shopper(app);
  await robin.buy("paypal");
  const again = { ...ADDRESS, plan: "basic", method: "paypal", switching: "on" };
  expect((await robin.post("/payment", again)).text).toContain("You already have a subscription");
  const old = await robin.atProvider("paypal");
  app.sandboxes.paypal.act("fail-renewals", old.id);
  await passDays(app, (await robin.daysLeft()) + 2, robin);
  expect(await robin.access()).toBeDefined();
  expect(await robin.notices()).toEqual([expect.stringContaining("You can pay again")]);
  await passDays(app, 10, robin);
  expect([old.status, await robin.access()]).toEqual(["SUSPENDED", undefined]);

  expect((await robin.get("/subscription")).text).toContain("Pay Again");
  expect((await robin.get("/payment?switch=on")).html).toContain('value="paypal"');
  expect((await robin.buy("paypal", again)).text).toContain("Payment Successful!");
  expect(await robin.access()).toBeDefined();
  expect([old.status, await robin.amounts()]).toEqual(["CANCELLED", [3500, 3500]]);
  await robin.post("/subscription/cancel");
});

test("the chat says when a pass is about to end, unless another follows it", async () => {
  const [robin, prepared] = [await shopper(app), await shopper(app)];
  for (const buyer of [robin, prepared, prepared]) await buyer.buy("crypto");
  await passDays(app, 26);
  expect(await robin.notices()).toEqual([]);
  await passDays(app, 2);
  expect(await robin.notices()).toEqual([expect.stringContaining("Your 30-day pass ends on")]);
  expect(await prepared.notices()).toEqual([]);
});
