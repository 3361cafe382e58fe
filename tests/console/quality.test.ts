import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { coupleOf } from "~/domain/companions/couple";
import { drawModel } from "~/domain/his-model";
import { readSheet } from "~/domain/operations/console/sheets";
import { regenerate } from "~/domain/replies/controls";
import { giveFeedback } from "~/domain/replies/feedback";
import { MODEL_CHANGED } from "~/domain/replies/model-change";
import { PROMPT_VERSION } from "~/domain/replies/persona";
import { readSettings } from "~/platform/settings/settings";
import { startApp } from "../support/app";
import { createHusband } from "../support/newlywed";
import { spouse } from "../support/people";
import { operator } from "./operator";

const SECOND = "mistral-large-latest";
let app;
let admin;
beforeAll(async () => {
  app = await startApp({ SECOND_CHAT_MODEL: SECOND, SECOND_CHAT_SHARE: "100%" });
  admin = await operator(app);
});
afterAll(() => app.close());

const lastReply = async (user) => (await user.messages()).findLast(({ sender }) => sender === "husband");
const notices = async (user) => (await user.messages()).filter(({ content }) => content === MODEL_CHANGED);

async function modelsAsked(user, text: string) {
  const before = app.chat.requests.length;
  await user.say(text);
  return [...new Set(app.chat.requests.slice(before).map(({ model }) => model))];
}

test("ratings, regenerations, failures and waits are counted by model, and only shared text is shown", async () => {
  const [robin, sam] = [await spouse(app), await spouse(app, { profile: { chatModel: SECOND } })];
  const couple = await coupleOf(app.ctx.db, robin.companion.id);
  const rate = async (verdict) =>
    giveFeedback(app.ctx, couple, (await lastReply(robin)).id, {
      rating: null,
      reason: null,
      share: false,
      ...verdict,
    });

  app.chat.answerWith(() => "The marmalade is in the pantry.");
  await robin.say("Good morning");
  await rate({ rating: "good" });
  await rate({ rating: "bad", reason: "character" });
  app.chat.answerWith(() => "=SUM(A1) & so the quinces are ripe.");
  await regenerate(app.ctx, couple, (await lastReply(robin)).id);
  await app.settled();
  await rate({ rating: "bad", reason: "untrue", share: true });

  app.chat.answerWith(() => [{ finish_reason: "content_filter" }]);
  await sam.say("Good evening");
  app.chat.answerWith(async function* () {
    await sleep(20);
    app.clock.advance(20_000);
    yield "Good evening to you.";
  });
  await sam.say("Good evening again");

  const [first, second] = ["sandbox", SECOND].map((model) => `${model}, prompt ${PROMPT_VERSION}`);
  const replies = [
    [second, 1, 0, 0, null, 0, 50, 0],
    [first, 2, 0, 2, 0, 50, 0, 2],
  ];
  expect(await admin.csv("quality", "replies")).toEqual(replies);
  const [slow, quick] = await admin.csv("quality", "first-word");
  expect([slow[1] >= 20, slow.at(-1), quick.at(-1)]).toEqual([true, 0, 100]);
  expect((await admin.csv("care", "refusals"))[0].slice(1)).toEqual([0, 0, 1]);

  expect((await admin.csv("quality", "reports")).map((row) => row.slice(1))).toEqual([
    ["He forgot something, or made it up", first, "'=SUM(A1) & so the quinces are ripe."],
    ["It did not sound like him", first, null],
  ]);
  const { html } = await admin.get("/admin/quality");
  expect(html).toContain("&amp; so the quinces");
  expect(html).not.toMatch(new RegExp(`marmalade|Good morning|${robin.user.id}|${robin.user.email}`));

  const lost = vi.spyOn(app.ctx.keys, "held").mockReturnValue("missing");
  const { tables } = await readSheet(app.ctx, "quality", new URLSearchParams()).finally(() =>
    lost.mockRestore(),
  );
  expect(tables.at(-1).rows.map((row) => row.at(-1))).toEqual([
    expect.stringContaining("cannot be had"),
    null,
  ]);

  await robin.post("/divorce", { confirmation: "CONFIRM_DIVORCE", deleteAccount: "on" });
  expect(await admin.csv("quality", "reports")).toEqual([]);
  expect(await admin.csv("quality", "replies")).toEqual(replies);
});

test("a new marriage gets the second model, and no husband changes model without a notice", async () => {
  app.chat.answerWith(() => "Hello to you.");
  const [earlier, quiet] = [await spouse(app), await spouse(app)];
  await quiet.say("Hello");
  await earlier.say("Hello");
  const fresh = await spouse(app);
  await app.ctx.db.companion.delete({ where: { id: fresh.companion.id } });
  await createHusband(fresh);
  await app.settled();
  fresh.companion = await app.ctx.db.companion.findUniqueOrThrow({ where: { userId: fresh.user.id } });
  expect((await admin.csv("quality", "marriages"))[1]).toEqual([SECOND, 100, 2, 1, 0, 0]);

  app.ctx.settings.SECOND_CHAT_SHARE = 0;
  expect(await modelsAsked(fresh, "Hello")).toEqual([SECOND]);

  // The second is adopted, and the first is gone.
  app.env.CHAT_MODEL = SECOND;
  app.env.SECOND_CHAT_MODEL = undefined;
  app.env.SECOND_CHAT_SHARE = undefined;
  await app.restart();
  for (const user of [fresh, earlier, earlier])
    expect(await modelsAsked(user, "Hello again")).toEqual([SECOND]);
  expect([(await notices(fresh)).length, (await notices(earlier)).length]).toEqual([0, 1]);
  const [notice] = await notices(earlier);
  expect(notice.id).toBeLessThan((await earlier.messages()).find(({ model }) => model === SECOND).id);

  // A regeneration has no message before it.
  await regenerate(app.ctx, await coupleOf(app.ctx.db, quiet.companion.id), (await lastReply(quiet)).id);
  await app.settled();
  expect((await quiet.get("/chatbot")).text).toContain(MODEL_CHANGED);
}, 120_000);

test("the share is the chance that a new marriage has", () => {
  const services = { chat: { name: "first" }, secondChat: { name: "second" } };
  const drawn = (SECOND_CHAT_SHARE) =>
    Array.from({ length: 20_000 }, () => drawModel({ services, settings: { SECOND_CHAT_SHARE } })).filter(
      (name) => name === "second",
    ).length;
  expect([undefined, 0, 100].map(drawn)).toEqual([0, 0, 20_000]);
  // Eight standard deviations.
  expect(Math.abs(drawn(25) - 5000)).toBeLessThan(490);
});

test.each([
  [{ SECOND_CHAT_SHARE: "10" }, "SECOND_CHAT_MODEL is missing"],
  [{ SECOND_CHAT_MODEL: "other" }, "needs a server"],
  [{ SECOND_CHAT_MODEL: "mistral-small-latest", MISTRAL_API_KEY: "key" }, "the two must differ"],
  [{ SECOND_CHAT_MODEL: "other", MISTRAL_API_KEY: "key", SECOND_CHAT_SHARE: "0.1" }, "whole percentage"],
])("%o is refused", (env, problem) => {
  expect(() => readSettings("local", env)).toThrow(problem);
});
