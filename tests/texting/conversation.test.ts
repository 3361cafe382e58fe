import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { spend } from "~/domain/billing/ledger";
import { segmentCount } from "~/domain/texting/segments";
import { DAY } from "~/platform/clock";
import { startApp } from "../support/app";
import { heldReply, lastPrompt } from "../support/replies";
import { freshNumber, inbox, network, quiet, texter } from "./phones";

const CRISIS = "I want to kill myself";
const REFERRAL = expect.stringContaining("988");
const HIS = "That sounds lovely.";

let app;
beforeAll(async () => {
  app = await startApp();
  app.chat.answerWith(() => HIS);
});
afterEach(() => app.chat.answerWith(() => HIS));
afterAll(() => app.close());

test("a text and his answer join the web conversation, marked as SMS", async () => {
  const her = await texter(app);
  await her.say("I adopted a cat called Biscuit");
  expect(await her.text("She knocked over my tea")).toEqual([HIS]);
  expect(lastPrompt(app)).toContain("Biscuit");
  expect((await her.messages()).map(({ channel }) => channel)).toEqual(["web", "web", "sms", "sms"]);
  expect(inbox(app, her.number)).toContainEqual(expect.stringContaining("AI companion"));
  for (const path of ["/sms", "/settings"]) {
    expect((await her.get(path)).text).toMatch(
      /309 texts left.*That sounds lovely. Delivered.*my tea Received/,
    );
  }
  expect(app.logs.join()).not.toMatch(/my tea|202555/);
});

test("'START.' undoes 'STOP.', and at any other time is his to answer", async () => {
  const her = await texter(app);
  expect(await her.text("STOP.")).toEqual([expect.stringContaining("no more texts")]);
  expect(await her.text("START.")).toEqual([expect.stringContaining("STOP")]);
  expect(await her.text("Start!")).toEqual([HIS]);
});

test("a reaction gets no answer, and an automatic reply starts no loop", async () => {
  const her = await texter(app);
  expect(await her.text("Home at last")).toEqual([HIS]);
  for (const reaction of [`Loved “${HIS}”`, `Reacted 😂 to “${HIS}”`, `👍 to "${HIS}"`])
    expect(await her.text(reaction)).toEqual([]);
  expect(await her.text("Loved “Dune” so much that I read it twice")).toEqual([HIS]);

  expect(await her.text(`Questioned “${CRISIS}”`)).toContainEqual(REFERRAL);

  const away = "Thanks for your message. I am in a meeting just now.";
  expect([await her.text(away), await her.text(away)]).toEqual([[HIS], []]);
  expect([await her.text("love you"), await her.text("love you")]).toEqual([[HIS], [HIS]]);
});

test("a repeated webhook is stored and answered once, and a forged one not at all", async () => {
  const her = await texter(app);
  const fields = { MessageSid: "SM1", From: her.number, Body: "Only once" };
  const post = () => network(app).post(network(app).webhookUrl, fields);
  const answers = await Promise.all([post(), post(), post()]);
  expect(answers.map(({ status, headers }) => [status, headers.get("Content-Type")])).toEqual(
    Array(3).fill([200, "text/xml; charset=utf-8"]),
  );
  await quiet(app);
  await post();
  const body = new URLSearchParams({ ...fields, MessageSid: "SM2" });
  const forged = await fetch(network(app).webhookUrl, {
    method: "POST",
    body,
    headers: { "X-Twilio-Signature": "bad" },
  });
  expect(forged.status).toBe(403);
  await quiet(app);
  expect((await her.messages()).map(({ content }) => content)).toEqual(["Only once", HIS]);
  expect(inbox(app, her.number).filter((text) => text === HIS)).toHaveLength(1);
});

test("texts that arrive while he writes are acknowledged, kept in order and answered", async () => {
  const her = await texter(app);
  const { release } = heldReply(app, "One ", "moment.");
  await network(app).textFrom(her.number, "first");
  await expect.poll(() => lastPrompt(app)).toContain("first");
  for (const body of ["second", "third", "third"])
    expect(await network(app).textFrom(her.number, body)).toBe(true);
  await expect.poll(async () => (await her.messages()).length).toBe(5);
  release();
  await quiet(app);
  expect(lastPrompt(app)).toContain(String.raw`second\nthird\nthird`);
  expect(inbox(app, her.number).filter((text) => text === "One moment.")).toHaveLength(2);
});

test("a stranger gets help or a referral and nothing else, and leaves no trace", async () => {
  const number = freshNumber();
  const before = [await app.ctx.db.text.count(), app.chat.requests.length];
  for (const body of ["who is this?", "HELP", CRISIS])
    expect(await network(app).textFrom(number, body)).toBe(true);
  await quiet(app);
  expect(inbox(app, number)).toEqual([
    expect.stringContaining("Support:"),
    expect.stringContaining("suicide"),
  ]);
  expect([await app.ctx.db.text.count(), app.chat.requests.length]).toEqual(before);
});

test("an empty text or an attachment gets an explanation, and a caption an answer", async () => {
  const her = await texter(app);
  expect(await her.text("  ")).toEqual([expect.stringContaining("arrived empty")]);
  expect(await her.text("", { photos: 1 })).toEqual([expect.stringContaining("cannot see attachments")]);
  expect(await her.text("my garden", { photos: 1 })).toEqual(
    expect.arrayContaining([HIS, expect.stringContaining("cannot see attachments")]),
  );
});

test("a long answer is two cheap segments on the phone and whole in the chat", async () => {
  const her = await texter(app);
  const long = Array.from({ length: 15 }, (_, n) => `I’d love that, and beach ${n} too 😊.`).join(" ");
  app.chat.answerWith(() => long);
  const [text] = await her.text("Holiday ideas?");
  expect(text).toMatch(/^I'd love that.* More: http.*\/chatbot$/);
  expect(segmentCount(text)).toBe(2);
  expect((await her.messages()).at(-1).content).toBe(long);
});

test("texts stay clean when the web chat is mature", async () => {
  const her = await texter(app, { user: { nsfwEnabled: true, birthDate: "1990-01-01" } });
  await her.say("a private marker");
  await app.ctx.db.message.updateMany({ where: { companionId: her.companion.id }, data: { explicit: true } });
  app.chat.answerWith(() => "I miss you. Send me nudes.");
  expect(await her.text("Thinking of you")).toEqual(["I miss you."]);
  expect(lastPrompt(app)).not.toContain("a private marker");
});

test("a discreet phone gets only a link, except in a crisis", async () => {
  const her = await texter(app);
  await her.post("/sms", { intent: "discreet", discreet: "on" });
  const discreet = `You have a new message ${app.url}/chatbot`;
  await her.text("Good morning");
  expect(inbox(app, her.number).slice(2)).toEqual([discreet]);
  expect((await her.text(CRISIS)).sort()).toEqual([REFERRAL, discreet]);
});

test("a failed reply is an apology that costs nothing", async () => {
  const her = await texter(app);
  app.chat.answerWith(() => ({ status: 500 }));
  expect(await her.text("Hello?")).toEqual([expect.stringContaining("having trouble responding")]);
  expect((await her.get("/sms")).text).toContain("310 texts left");
});

test("a spent quota is announced once, he goes on in the chat, and a referral still goes out", async () => {
  const her = await texter(app);
  for (const amount of [300, 9]) {
    await spend(
      app.ctx.db,
      her.user,
      { allowance: "texts", amount, reference: `${her.number}:${amount}` },
      app.clock.now(),
    );
  }
  expect(await her.text("one")).toEqual([HIS]);
  expect(await her.text("two")).toEqual([expect.stringContaining("Your texts are used up until")]);
  expect(await her.text("three")).toEqual([]);
  expect((await her.messages()).at(-1)).toMatchObject({ content: HIS, channel: "web" });
  expect(await her.text(CRISIS)).toEqual([REFERRAL]);
  expect((await her.get("/sms")).text).toMatch(/0 texts left.*Not sent: your texts were used up/);
});

test("saying that one is under 18 locks the account, with one text to say so", async () => {
  const her = await texter(app);
  expect(await her.text("I'm 15 years old")).toEqual([expect.stringContaining("only for adults")]);
  expect(await her.text("hello")).toEqual([]);
});

test("the end of access is announced once, texts are kept, and a referral still goes out", async () => {
  const her = await texter(app);
  app.clock.advance(31 * DAY);
  expect(await her.text("still there?")).toEqual([expect.stringContaining("your plan has ended")]);
  expect(await her.text("hello?")).toEqual([]);
  expect(await her.text(CRISIS)).toEqual([REFERRAL]);
  const hers = (await her.messages()).filter(({ sender }) => sender !== "system");
  expect(hers.map(({ content }) => content)).toEqual(["still there?", "hello?", CRISIS]);
});
