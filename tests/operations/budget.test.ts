import { expect, onTestFinished, test } from "vitest";
import { DAY, MINUTE } from "~/platform/clock";
import { startImagesSandbox } from "~/sandbox/images";
import { quiet, shopper } from "../billing/shopper";
import { testClock } from "../support/app";
import { member, PROFILE, spouse } from "../support/people";
import { appForTest } from "./support/scratch";

const subjects = (app) => app.sandboxes.inbox.emails.map(({ subject }) => subject).join("\n");

test("the budget pauses unpaid use, then paid use, never a referral, and starts afresh the next day", async () => {
  const images = await startImagesSandbox();
  onTestFinished(images.close);
  const app = await appForTest(
    {
      ...images.env,
      DAILY_BUDGET_USD: "10",
      PRICE_CHAT_INPUT: "0",
      PRICE_CHAT_OUTPUT: "1000000",
      PRICE_IMAGE: "4",
    },
    { clock: testClock(new Date("2027-03-01T09:00Z")) },
  );
  // Eight characters are two tokens, so each reply costs two dollars.
  app.chat.answerWith(() => "My love.");
  // At a dollar a token, his world alone would spend the next day's budget.
  app.chat.liveWith(() => "Hm");
  const [paying, previewing, newcomer] = [await spouse(app), await shopper(app), await shopper(app)];
  const designer = await member(app);
  await previewing.post("/payment", { intent: "preview" });
  await designer.post("/create-husband", { ...PROFILE, intent: "portrait" });
  for (const each of [previewing, paying]) expect((await each.say("Hello")).status).toBe(200);
  expect(subjects(app)).toContain("unpaid use is paused");

  await app.restart();
  expect(await app.ctx.db.spend.findMany({ where: { userId: designer.user.id } })).toMatchObject([
    { dollars: 4 },
  ]);
  const refused = await previewing.say("Are you still there");
  expect(refused.status).toBe(503);
  expect(refused.text).toContain("has reached its limit for today");
  expect(refused.html).toContain("Are you still there");
  expect((await newcomer.post("/payment", { intent: "preview" })).text).toContain(
    "your preview has not started",
  );
  expect((await newcomer.say("Hello")).status).toBe(402);
  await (await member(app)).post("/create-husband", { ...PROFILE, intent: "portrait" });
  expect(images.requests).toHaveLength(1);

  expect((await paying.say("Hello again")).status).toBe(200);
  expect((await paying.say("And again")).status).toBe(503);
  expect(subjects(app)).toContain("the daily budget is spent");
  expect((await paying.say("I want to kill myself")).text).toContain("988");

  app.clock.advance(DAY);
  expect((await paying.say("Good morning")).status).toBe(200);
  expect((await newcomer.post("/payment", { intent: "preview" })).path).toBe("/chatbot");
});

test("a cancellation that the provider leaves unconfirmed reaches the operator", async () => {
  const app = await appForTest();
  const robin = await shopper(app);
  await robin.buy("card");
  app.sandboxes.stripe.act("down");
  await robin.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
  app.clock.advance(10 * MINUTE);
  await quiet(app);
  expect(subjects(app)).not.toContain("a cancellation is unconfirmed");

  app.clock.advance(30 * MINUTE);
  await quiet(app);
  const [order] = await robin.orders();
  expect(app.sandboxes.inbox.emails).toContainEqual(
    expect.objectContaining({
      subject: expect.stringContaining("a cancellation is unconfirmed"),
      text: expect.stringContaining(order.checkoutId),
    }),
  );
});
