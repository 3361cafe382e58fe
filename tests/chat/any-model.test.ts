import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { watch } from "../support/events";
import { spouse } from "../support/people";
import { heldReply, lastPrompt } from "../support/replies";
import { texter } from "../texting/phones";
import { startHostedApp, upload } from "../voice/voice-rig";

let app;
let robin;

beforeAll(async () => {
  app = await startHostedApp();
});
afterAll(() => app.close());
beforeEach(async () => {
  await app.settled();
  Object.assign(app.account, { spoken: [], faults: [] });
  robin = await spouse(app);
});

const spoken = () => app.account.spoken.map(({ text }) => text);
const lastReply = async () => (await robin.messages()).at(-1);

test("his words are right on the page, in speech, by SMS and in the next prompt", async () => {
  app.chat.answerWith(() => [
    ..."<think>Be terse.</think>*He sets down the *very* old kettle.* Tea is **ready**.<end_of_turn>",
  ]);
  await upload(robin);
  await app.settled();
  expect(spoken()).toEqual(["Tea is ready."]);
  const { html } = await robin.get("/chatbot");
  expect(html.replaceAll("<!-- -->", "")).toContain(
    "<em>He sets down the very old kettle.</em> Tea is <strong>ready</strong>.",
  );
  expect((await robin.get("/search?q=kettle")).text).not.toContain("*");
  await robin.say("Thanks");
  expect(lastPrompt(app)).toContain("old kettle");
  expect(lastPrompt(app)).not.toMatch(/terse|think>|end_of_turn/);
  expect(await (await texter(app)).text("Hello")).toEqual([
    "(He sets down the very old kettle.) Tea is ready.",
  ]);
});

test("an action that is still being written has no asterisk, with script or without", async () => {
  const reply = heldReply(app, "*sets down the ", "kettle* Tea?");
  const stream = await watch(robin);
  await robin.post("/chatbot", { message: "Hello" });
  await expect.poll(() => stream.text).toBe("sets down the");
  const frame = await robin.fetch(`/chatbot/reply/${(await lastReply()).id}`);
  reply.release();
  expect((await frame.text()).replaceAll("</em><em>", "")).toContain("<em>sets down the kettle</em> Tea?");
  stream.close();
});

test("a reply that ran into the limit ends at its last whole sentence", async () => {
  app.chat.answerWith(() => ["Quiet day. I went to the mar", { finish_reason: "length" }]);
  await robin.say("Hello");
  expect(await lastReply()).toMatchObject({ status: "sent", content: "Quiet day." });
});

test("a model that never ends its loop is stopped", async () => {
  app.chat.answerWith(function* () {
    for (;;) yield "I am here for you. ";
  });
  await robin.say("Hello");
  expect((await lastReply()).content).toBe("I am here for you.");
});

test.each([
  ["a refusal", [{ delta: { refusal: "I can't help with that." } }]],
  ["a filtered reply", ["Well, ", { finish_reason: "content_filter" }]],
  [
    "a moderation 403",
    { status: 403, body: { error: { message: "Your input was flagged for harassment" } } },
  ],
])("%s is asked for once, and the notice says that the model declined", async (_, answer) => {
  app.chat.answerWith(() => answer);
  const before = app.chat.requests.length;
  await robin.say("Hello");
  expect(app.chat.requests).toHaveLength(before + 1);
  expect((await robin.get("/chatbot")).text).toContain("The AI model declined");
  expect(app.logs.join()).not.toContain("refused our key");
});

test.each([
  [
    "is told to wait",
    Array(3).fill({ http: 429, status: "too_many_concurrent_requests", retryAfter: "0.1" }),
  ],
  ["fails, and the job is tried again", [{ http: 500, status: "busy" }]],
])("no sentence is paid for twice when the second %s", async (_, faults) => {
  app.chat.answerWith(() => "Quiet day. How was yours?");
  await robin.say("Hello");
  await app.ctx.services.speech.availableVoices();
  app.account.faults.push(null, ...faults);
  await robin.post(`/voice/messages/${(await lastReply()).id}`, {});
  await app.settled();
  expect(spoken()).toEqual(["Quiet day.", "How was yours?"]);
  expect((await lastReply()).media).toMatchObject([{ kind: "speech" }]);
});

test("once a model has closed a thought that it never opened, its thoughts are not shown", async () => {
  app.chat.answerWith(() => "Be terse.\nUser: hello\n</think> Quiet day.");
  await robin.say("Hello");
  expect((await lastReply()).content).toBe("Quiet day.");
  const stream = await watch(robin);
  await robin.say("Hello again");
  await expect.poll(() => stream.text).toBe("Quiet day.");
  expect(stream.texts.join()).not.toContain("terse");
  stream.close();
});
