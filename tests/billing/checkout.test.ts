import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { createProductsAt } from "~/cli/commands/create-products";
import { DAY, MINUTE } from "~/platform/clock";
import { startApp } from "../support/app";
import { textOf, Visitor } from "../support/visitor";
import { METHODS, press } from "./providers";
import { ADDRESS, passDays, quiet, SANDBOX, shopper } from "./shopper";

let app: Awaited<ReturnType<typeof startApp>>;
beforeAll(async () => {
  app = await startApp();
});
afterEach(() => {
  for (const name of Object.values(SANDBOX))
    for (const action of ["up", "release"]) app.sandboxes[name].act(action);
});
afterAll(() => app.close());

const emailsTo = ({ user }) => app.sandboxes.inbox.emails.filter((email) => email.to === user.email);

describe.each(METHODS)("paying by %s", (method) => {
  const sandbox = () => app.sandboxes[SANDBOX[method]];

  test("gives what was shown, stores the wording, and sends one receipt", async () => {
    const robin = await shopper(app);
    const form = await robin.get("/payment?plan=basic&sms=on");
    const quote = /name="quote" value="([^"]+)"/.exec(form.html)?.[1];
    const done = await robin.buy(method, { sms: "on", quote });
    expect(done.text).toMatch(/Payment Successful!.*Basic Plan with SMS add-on.*\$40/);
    expect(done.headers.get("Refresh")).toBe("3;url=/chatbot");
    expect(await robin.access()).toMatchObject({ plan: "basic", smsAddOn: true });
    expect(await robin.payments()).toMatchObject([{ cents: 4000, state: "paid" }]);

    const shown = textOf(
      new RegExp(`class="small if-${method}">.*?</strong>(.*?)</p>`).exec(form.html)?.[1] ?? "missing",
    );
    const consent = await app.ctx.db.billingConsent.findFirst({
      where: { order: { userId: robin.user.id } },
    });
    expect(consent.wording).toContain(shown);
    expect(consent.wording).toContain("100 SMS per month");
    expect(emailsTo(robin)).toMatchObject([{ subject: "Your Dearly receipt: $40" }]);
    expect((await robin.get("/payment")).text).not.toContain("Talk to Your Husband");
  });

  test("declined, says so and gives nothing", async () => {
    const robin = await shopper(app);
    const page = await robin.get(String(await press(await robin.checkout(method), "decline")));
    await quiet(app);
    expect(page.text).toMatch(/ayment failed: it was declined or cancelled. Please try again./);
    expect(await robin.access()).toBeUndefined();
  });

  test("with every webhook lost and the tab closed, is healed by reconciling", async () => {
    const robin = await shopper(app);
    sandbox().act("hold");
    await press(await robin.checkout(method), "pay");
    sandbox().act("lose");
    await app.settled();
    expect(await robin.access()).toBeUndefined();
    app.clock.advance(3 * MINUTE);
    await app.settled();
    expect(await robin.access()).toMatchObject({ plan: "basic" });
  });

  test("believes no forged webhook, and counts repeated and reversed ones once", async () => {
    const robin = await shopper(app);
    await quiet(app);
    sandbox().act("hold");
    await press(await robin.checkout(method), "pay");
    sandbox().tick();
    const bodies = sandbox().outbox.take().reverse();
    const deliver = async (body, headers) =>
      (await fetch(`${app.url}/webhooks/${SANDBOX[method]}`, { method: "POST", body, headers })).status;
    for (const body of bodies) {
      expect(await deliver(body, {})).toBe(400);
      expect(await deliver(body, sandbox().outbox.sign("{}"))).toBe(400);
    }
    await app.settled();
    expect(await robin.access()).toBeUndefined();
    for (const body of [...bodies, ...bodies])
      expect(await deliver(body, sandbox().outbox.sign(body))).toBe(200);
    await app.settled();
    expect(await robin.periods()).toHaveLength(1);
    expect(emailsTo(robin)).toHaveLength(1);
  });

  test("is of no use to another user who has its reference", async () => {
    const [robin, other] = [await shopper(app), await shopper(app)];
    const { path, search } = await robin.buy(method);
    expect((await other.get(path + search)).text).toMatch(
      /Payment Verification Failed Failed to verify payment Try Again/,
    );
    expect(await other.access()).toBeUndefined();
  });

  test("in two tabs at once opens one checkout", async () => {
    const robin = await shopper(app);
    const [first, second] = await Promise.all([robin.checkout(method), robin.checkout(method)]);
    expect(second).toBe(first);
    await robin.pay(first);
    expect(await press(second, "pay")).toBeUndefined();
  });

  test("when the provider does not answer, keeps what was typed and can be tried again", async () => {
    const robin = await shopper(app);
    sandbox().act("silent");
    const page = await robin.post("/payment?plan=premium", { ...ADDRESS, plan: "premium", method });
    expect(page.text).toMatch(/ayment failed: Failed to create checkout session. Please try again./);
    expect(page.html).toContain('value="12 Harbour Lane"');
    sandbox().act("up");
    await robin.buy(method, { plan: "premium" });
    expect(await robin.payments()).toMatchObject([{ cents: 5500 }]);
  });

  test("and then refunded, loses its days and stops renewing", async () => {
    const robin = await shopper(app);
    await robin.buy(method);
    sandbox().act("refund", (await robin.payments())[0].id);
    await quiet(app);
    expect(await robin.access()).toBeUndefined();
    const { text } = await robin.get("/subscription");
    expect(text).toMatch(/No plan Nothing renews.*\$35 Refunded/);
  });
});

test("a stale tab cannot buy a second subscription, even before the webhook", async () => {
  const robin = await shopper(app);
  app.sandboxes.stripe.act("hold");
  await press(await robin.checkout("card"), "pay");
  const page = await robin.post("/payment?plan=premium", { ...ADDRESS, plan: "premium", method: "paypal" });
  expect(page.text).toContain("You already have a subscription");
  expect(page.text).toContain("Cancel Subscription");
  expect((await robin.get("/payment?plan=premium")).text).not.toMatch(/Complete Purchase|Subscribe Now/);
});

test("a newer checkout closes the older one", async () => {
  const robin = await shopper(app);
  const older = await robin.checkout("card");
  await robin.checkout("crypto");
  await quiet(app);
  expect(await press(older, "pay")).toBeUndefined();
});

test("a second subscription that gets paid anyway is cancelled and refunded", async () => {
  const robin = await shopper(app);
  const cannotBeClosed = await robin.checkout("paypal", { plan: "unlimited" });
  await robin.buy("card");
  expect((await robin.pay(cannotBeClosed)).text).toContain("You will not pay twice");
  expect(await robin.atProvider("paypal")).toMatchObject({
    status: "CANCELLED",
    sales: [{ status: "REFUNDED" }],
  });
  expect(await robin.periods()).toMatchObject([{ plan: "basic", source: "card" }]);
  expect(emailsTo(robin).map(({ subject }) => subject)).toContain("Your Dearly payment was refunded");
});

test("the server sets the price, whatever the form says", async () => {
  const robin = await shopper(app);
  const order = { ...ADDRESS, method: "card", plan: "unlimited" };
  expect((await robin.post("/payment", { ...order, quote: "3500-0" })).text).toContain(
    "not what this page showed",
  );
  expect((await robin.post("/payment", { ...order, plan: "constructor" })).text).toContain("Plan not found");
  await robin.buy("card", { plan: "unlimited", sms: "on", amount: "1", cents: "1", price: "1" });
  expect(await robin.payments()).toMatchObject([{ cents: 8000, smsAddOn: false }]);
});

test("the billing form names every problem at once, and the ZIP rule is for the US", async () => {
  const robin = await shopper(app);
  const send = (fields) => robin.post("/payment?plan=basic", { plan: "basic", method: "card", ...fields });
  const empty = await send({ address: "  " });
  expect(empty.text.match(/Error: This field is required/g)).toHaveLength(5);
  expect(empty.text).toMatch(
    /Address: This field is required.*City: This .*ZIP Code: This field is required\s*You must accept/,
  );
  expect(empty.text).toContain("You must accept the Terms of Service to continue");
  expect((await send({ ...ADDRESS, zipCode: "SW1A 1AA" })).text).toContain("Please enter a valid ZIP code");
  expect(await robin.orders()).toEqual([]);
  await robin.checkout("card", { zipCode: " ０４１０１ – 1234 " });
  await robin.checkout("paypal", { country: "GB", state: "", zipCode: "SW1A 1AA" });
  expect(await robin.orders()).toMatchObject([{ country: "US" }, { country: "GB" }]);
});

test("a slow payment is processing, then calmly pending, and blocks a second one", async () => {
  const robin = await shopper(app);
  app.sandboxes.coinbase.act("slow");
  const first = await robin.buy("crypto");
  expect(first.text).toContain("Processing Your Payment");
  expect(first.headers.get("Refresh")).toBe("2");
  app.clock.advance(MINUTE);
  const later = await robin.get(first.path + first.search);
  expect(later.text).toContain("Your payment is pending");
  expect(later.headers.get("Refresh")).toBeNull();
  expect((await robin.post("/payment", { ...ADDRESS, plan: "basic", method: "card" })).text).toContain(
    "still being confirmed",
  );
  app.sandboxes.coinbase.act("confirm");
  await quiet(app);
  expect(await robin.access()).toBeDefined();
});

test("the success page needs a session and a reference, and an unpaid reference gives nothing", async () => {
  expect((await new Visitor(app.url).get("/payment-success")).text).toContain("Please log in to continue");
  const robin = await shopper(app);
  expect((await robin.get("/payment-success")).text).toContain("No payment information found");
  await robin.checkout("card");
  const address = `/payment-success?session_id=${(await robin.orders())[0].checkoutId}`;
  expect((await robin.get(address)).text).toContain("Processing Your Payment");
  await passDays(app, 1);
  expect((await robin.get(address)).text).toContain("Payment Verification Failed");
  expect(await robin.access()).toBeUndefined();
});

test("a second pass starts when the first ends, and moves up if the first is refunded", async () => {
  const robin = await shopper(app);
  await robin.buy("crypto");
  await robin.buy("crypto", { plan: "premium" });
  const [first, second] = await robin.periods();
  expect(second.startsAt).toEqual(first.endsAt);
  await passDays(app, 5);
  app.sandboxes.coinbase.act("refund", first.reference);
  await quiet(app);
  const access = await robin.access();
  expect(access.plan).toBe("premium");
  expect(Math.round((access.endsAt - app.clock.now()) / DAY)).toBe(30);
});

test("create-products is safe to repeat", async () => {
  const lines = await createProductsAt(app.ctx.services.payments);
  expect(lines).toHaveLength(8);
  expect(await createProductsAt(app.ctx.services.payments, "PayPal")).toEqual(lines.slice(4));
  expect(await createProductsAt(app.ctx.services.payments, "stripe")).toEqual(lines.slice(0, 4));
  await expect(createProductsAt(app.ctx.services.payments, "coinbase")).rejects.toThrow("need no products");
});
