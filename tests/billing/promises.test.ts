import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { dateLabel, momentLabel } from "~/domain/billing/wording";
import { startApp, testClock } from "../support/app";
import { press } from "./providers";
import { passDays, quiet, SANDBOX, shopper } from "./shopper";

let app: Awaited<ReturnType<typeof startApp>>;
beforeAll(async () => {
  app = await startApp({}, { clock: testClock(new Date("2027-01-10T10:00:00Z")) });
});
afterAll(() => app.close());

const day = (time: Date) => dateLabel(time, "America/New_York");

async function subscriber(method, fields = {}) {
  const robin = await shopper(app);
  await robin.buy(method, fields);
  return robin;
}

async function lockedOut(method, fields = {}) {
  const robin = await subscriber(method, fields);
  app.sandboxes[SANDBOX[method]].act("fail-renewals", (await robin.atProvider(method)).id);
  await passDays(app, (await robin.daysLeft()) + 6, robin);
  expect(await robin.access()).toBeUndefined();
  return robin;
}

test("the end of access is given with its time", async () => {
  const robin = await subscriber("card");
  const until = "until February 10, 2027 at 5:00 AM";
  expect((await robin.get("/subscription/cancel")).text).toContain(until);
  expect((await robin.post("/subscription/cancel")).text).toContain(until);
  await quiet(app);
  expect(robin.emails().at(-1).text).toContain(until);
  expect(momentLabel(new Date("2027-02-10T17:05:00Z"), null)).toBe("February 10, 2027 at 5:05 PM (UTC)");
});

describe.each(["card", "paypal"] as const)("by %s", (method) => {
  test("an upgrade starts when it is charged, though paid days outlast the cycle", async () => {
    const robin = await subscriber(method === "card" ? "paypal" : "card");
    await passDays(app, (await robin.daysLeft()) - 1, robin);
    await robin.buy(method, { switching: "on" });
    await passDays(app, 5, robin);
    const { text } = await robin.confirm("/subscription/change", { plan: "premium" });
    const { renewsAt } = (await robin.orders()).at(-1);
    expect(text).toContain(`Premium Plan starts with your next billing period, on ${day(renewsAt)}.`);
    const paidUntil = (await robin.periods()).at(-1).endsAt;

    app.clock.advance(renewsAt - app.clock.now() + 60_000);
    await quiet(app);
    expect(app.clock.now() < paidUntil).toBe(true);
    expect(await robin.access()).toMatchObject({ plan: "premium" });
    expect((await robin.get("/subscription")).text).not.toMatch(/Plan,? (already paid, )?starts/);
    expect(robin.emails().at(-1).text).toContain(`Premium Plan, from ${day(renewsAt)} to`);
    expect((await robin.periods()).at(-1).startsAt).toEqual(paidUntil);
    await robin.post("/subscription/cancel");
  });

  test("a change outlives cancelling and resuming, and each step has its email", async () => {
    const robin = await subscriber(method, { plan: "premium" });
    await robin.confirm("/subscription/change", { plan: "basic" });
    await quiet(app);
    expect((await robin.post("/subscription/cancel")).text).toMatch(/You pay \$35 on .* for the Basic Plan/);
    await quiet(app);
    await robin.confirm("/subscription", { intent: "resume" });
    await quiet(app);
    expect(robin.subjects().slice(1)).toEqual([
      "Your Dearly subscription renews as the Basic Plan",
      "Your Dearly subscription is cancelled",
      "Your Dearly subscription renews as the Basic Plan",
    ]);
    await passDays(app, 32, robin);
    expect(await robin.amounts()).toEqual([5500, 3500]);
    await robin.post("/subscription/cancel");
  });

  test("someone locked out finds the way to a cheaper plan, and is told when it is mended", async () => {
    const robin = await lockedOut(method, { plan: "unlimited" });
    expect((await robin.get("/chatbot")).html).toContain(
      '<a href="/subscription">Settings, under Subscription</a>',
    );
    expect((await robin.get("/subscription")).html).toContain("/subscription/change?plan=basic");
    expect((await robin.get("/subscription/change?plan=basic")).text).toContain("You pay $35 today");
    await robin.confirm("/subscription/change", { plan: "basic" });
    expect(await robin.access()).toMatchObject({ plan: "basic" });
    expect((await robin.notices()).at(-1)).toBe(
      "Your payment went through, and your Basic Plan is active again.",
    );
    await passDays(app, 12, robin);
    expect(await robin.amounts()).toEqual([8000, 3500]);
    await robin.post("/subscription/cancel");
  });
});

test("a card saved in Stripe's portal pays what is owed, and the receipt explains the days", async () => {
  const robin = await lockedOut("card");
  await press(await robin.leaveFor("/subscription", { intent: "payment-method" }), "pay");
  await quiet(app);
  expect(await robin.access()).toBeDefined();
  expect((await robin.notices()).at(-1)).toContain("Your payment went through");
  expect(robin.emails().at(-1).text).toContain(
    `3 days of grace that you had, and from ${day(app.clock.now())} to`,
  );
  await passDays(app, 31, robin);
  expect(await robin.amounts()).toEqual([3500, 3500, 3500]);
  await robin.post("/subscription/cancel");
});

test("what has been chosen is not sold again, and has its start date", async () => {
  const robin = await subscriber("card");
  const starts = `which starts on ${day((await robin.orders())[0].renewsAt)}.`;
  await robin.post("/subscription/change", { plan: "basic", sms: "on" });
  const { text } = await robin.get("/sms");
  expect(text).toContain(`Basic Plan with SMS add-on, ${starts}`);
  expect(text).not.toContain("See the plans");
  expect((await robin.get("/mature")).text).toContain("See the plans");
  await robin.post("/subscription/change", { plan: "premium" });
  expect((await robin.get("/mature")).text).toContain(`Premium Plan, ${starts}`);
  await robin.post("/subscription/cancel");
});

test("a PayPal change that comes with no approval link is made", async () => {
  const robin = await subscriber("paypal");
  (await robin.atProvider("paypal")).cardFunded = true;
  expect((await robin.post("/subscription/change", { plan: "premium" })).text).toMatch(
    /Your plan changes.*for \$55/,
  );
  await robin.post("/subscription/cancel");
});

test.each(["card", "paypal", "crypto"])(
  "a declined %s checkout keeps the add-on and the address",
  async (method) => {
    const robin = await shopper(app);
    const back = await press(await robin.checkout(method, { sms: "on", city: "Bangor" }), "decline");
    const { text, html } = await robin.get(String(back));
    expect(text).toMatch(/declined or cancelled.*SMS add-on/);
    expect(html).toMatch(/value="12 Harbour Lane".*value="Bangor"/s);
    expect(html).toContain(`checked="" value="${method}"`);
    await robin.post("/logout");
    expect(robin.cookies.has("dearly_address")).toBe(false);
  },
);

test("a pass that is paid after its account was deleted is refunded", async () => {
  const robin = await shopper(app);
  const checkout = await robin.checkout("crypto");
  app.sandboxes.coinbase.act("down");
  await robin.divorce({ deleteAccount: "on" });
  await app.settled();
  await press(checkout, "pay");
  app.sandboxes.coinbase.act("up");
  await passDays(app, 1);
  expect(await robin.payments()).toMatchObject([{ state: "refunded" }]);
  expect(await robin.periods()).toEqual([]);
});
