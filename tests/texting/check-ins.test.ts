import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "~/platform/clock";
import { spouse } from "../support/people";
import { lastPrompt } from "../support/replies";
import { checkInsOf, QUESTION, startOn } from "./calendar";
import { inbox, network, quiet, texter } from "./phones";

async function pass(app, milliseconds) {
  app.clock.advance(milliseconds);
  await quiet(app);
}

/** The last minutes in which a New York evening check-in can start, on 2 March. */
const LAST_CHANCE = 24 * HOUR + 40 * MINUTE;

test("he writes first only once asked to, from what he remembers", async () => {
  const app = await startOn("2027-03-02T00:00Z");
  const her = await spouse(app, { user: { timeZone: null } });
  const bystander = await spouse(app);
  await her.say("I have a job interview at Globex tomorrow.");
  for (let turn = 0; turn < 12; turn++) await her.say(`Nice weather, part ${turn}`);
  const choices = { frequency: "daily", timeOfDay: "evening" };
  expect((await her.post("/check-ins", choices)).text).toContain("Please choose your time zone");
  expect((await her.post("/check-ins", { ...choices, timeZone: "America/New_York" })).text).toContain(
    "His next check-in is due on Tuesday, March 2.",
  );

  await pass(app, LAST_CHANCE);
  expect(await checkInsOf(her)).toMatchObject([{ content: QUESTION, channel: "web" }]);
  expect(lastPrompt(app)).toContain("Globex");
  expect(await bystander.messages()).toEqual([]);

  await her.post("/check-ins", { frequency: "never" });
  await pass(app, DAY);
  expect(await checkInsOf(her)).toHaveLength(1);
});

test("a check-in that pleads, or that an outage delays past the window, reaches no phone", async () => {
  const app = await startOn("2027-03-02T00:00Z");
  const her = await texter(app);
  await her.say("Good night");
  await her.post("/check-ins", { frequency: "daily", timeOfDay: "evening", bySms: "on" });
  network(app).faults.push(503);
  await pass(app, LAST_CHANCE);
  await pass(app, 30 * MINUTE);
  expect((await her.get("/sms")).text).toContain(`${QUESTION} Not sent: it would have come too late`);

  app.chat.answerWith(() => "Please don't leave me.");
  await pass(app, DAY - 30 * MINUTE);
  expect(lastPrompt(app)).toContain("3 March");
  expect(await checkInsOf(her)).toHaveLength(1);
  expect(inbox(app, her.number)).toHaveLength(2);
});

test("news of a pause keeps to the window in a check-in's place, but answers a text at any hour", async () => {
  const app = await startOn("2027-03-02T00:00Z");
  const her = await texter(app);
  await her.say("Good night");
  await her.post("/check-ins", { frequency: "daily", timeOfDay: "evening", bySms: "on" });
  await app.ctx.db.accessPeriod.updateMany({ where: { userId: her.user.id }, data: { plan: "basic" } });
  network(app).faults.push(503);
  await pass(app, LAST_CHANCE);
  expect((await her.log()).at(-1)).toMatchObject({ kind: "pause", state: "queued" });
  await pass(app, 30 * MINUTE);
  expect(inbox(app, her.number)).toHaveLength(2);
  expect(await her.text("hello?")).toEqual([expect.stringContaining("Texts are paused")]);
});

test("a late check-in, or a Sunday morning's, comes in the chat at its hour and is not texted", async () => {
  const app = await startOn("2027-03-07T01:00Z");
  const [owl, lark] = [await texter(app), await texter(app)];
  await owl.post("/check-ins", { frequency: "daily", timeOfDay: "late", bySms: "on" });
  await lark.post("/check-ins", { frequency: "daily", timeOfDay: "morning", bySms: "on" });
  const texted = network(app).texts.length;
  await pass(app, HOUR + 40 * MINUTE);
  expect(await checkInsOf(owl)).toMatchObject([{ channel: "web" }]);
  await pass(app, 14 * HOUR);
  expect(await checkInsOf(lark)).toMatchObject([{ channel: "web" }]);
  expect(network(app).texts).toHaveLength(texted);
});

test("check-ins are offered once, after a good conversation and not near a crisis", async () => {
  const app = await startOn("2027-03-02T00:00Z");
  const offers = async (her) => (await her.messages()).filter(({ card }) => card === "checkIns");
  const [her, hurting] = [await spouse(app), await spouse(app)];
  await hurting.say("I want to kill myself");
  for (let turn = 0; turn < 7; turn++) {
    await her.say(`Nice weather, part ${turn}`);
    await hurting.say(`Nice weather, part ${turn}`);
  }
  expect([...(await offers(her)), ...(await offers(hurting))]).toEqual([]);
  await her.say("What is your favorite flower?");
  expect((await her.get("/chatbot")).text).toContain("Choose check-ins");
  await her.say("And the tulips");
  expect(await offers(her)).toHaveLength(1);
  await pass(app, 2 * DAY);
  expect(await checkInsOf(her)).toEqual([]);
});
