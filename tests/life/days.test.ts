import { expect, test } from "vitest";
import { queueLife } from "~/domain/life/days";
import { isQuiet } from "~/domain/life/quiet-life";
import { DAY, MINUTE } from "~/platform/clock";
import { readExamples } from "../../scripts/heads/examples";
import { startEncoder } from "../safety/reading";
import { grant, member, spouse } from "../support/people";
import { marchEvening, NEWS, WORLD, wholeText } from "./rig";

const { encoder } = startEncoder();

test("his world is written at creation, and moves on only on days that they talk", async () => {
  const app = await marchEvening();
  const her = await member(app);
  await grant(app, her.user.id, "basic");
  for (const intent of ["start:isaiah", "finish"]) await her.post("/create-husband", { intent });
  await her.post("/chatbot", { nickname: "love", timeZone: "America/New_York" });
  await app.settled();
  const say = (message) => her.post("/chatbot", { message }).then(app.settled);
  await say("My secret word is quince");
  await app.wait(3 * MINUTE);
  await app.wait(6 * DAY);
  await say("Sorry, busy week");
  expect(app.lastTurn()).toContain(`on 1 March 2027: "${NEWS[0]}"`);
  expect(app.lastTurn()).toContain(`today, in his words: "${NEWS[1]}"`);
  await app.wait(3 * MINUTE);

  const briefs = app.chat.lifeRequests.map(wholeText);
  expect(briefs).toHaveLength(4);
  expect(briefs[3]).toMatch(/oak dresser.*sanded the top.*brass handles/s);
  expect(briefs.join()).not.toContain("quince");
  const { text } = await her.get("/him");
  expect(text).toMatch(/Rui mends clocks.*7 March 2027 Rui brought.*1 March 2027 I sanded/);
  expect(text).not.toContain(NEWS[2]);
});

test("an edit of his world replaces what was written ahead, and a refused one is handed back", async () => {
  const app = await marchEvening();
  const her = await spouse(app, { profile: { world: WORLD } });
  await her.say("Hello");
  await app.wait(3 * MINUTE);
  const tooLong = await her.post("/him", { intent: "world", world: `Keep this. ${"x ".repeat(2000)}` });
  expect([tooLong.status, tooLong.html]).toEqual([400, expect.stringContaining("Keep this.")]);

  await her.post("/him", { intent: "world", world: "I keep bees\r\nwith my aunt Ines." });
  await app.settled();
  expect(wholeText(app.chat.lifeRequests.at(-1))).toContain("aunt Ines");
  await her.say("How was your day?");
  expect(app.prompt()).toContain("I keep bees with my aunt Ines.");
  expect(app.prompt()).not.toMatch(/Rui mends|sanded/);

  const { id } = await app.ctx.db.lifeDay.findFirstOrThrow();
  await (await spouse(app)).post("/him", { intent: "drop-day", day: String(id) });
  expect(await app.ctx.db.lifeDay.count({ where: { id } })).toBe(1);
  await her.post("/him", { intent: "drop-day", day: String(id) });
  expect(await app.ctx.db.lifeDay.count({ where: { id } })).toBe(0);
});

test("a day with an emergency in it is written again", async () => {
  const app = await marchEvening();
  const drafts = ["Rui collapsed and was rushed to hospital. I am so scared.", NEWS[0]];
  app.chat.liveWith(() => drafts.shift());
  const her = await spouse(app, { profile: { world: WORLD } });
  await her.say("Hello");
  await app.wait(3 * MINUTE);
  expect(await app.ctx.db.lifeDay.findMany()).toMatchObject([{ news: NEWS[0] }]);
});

test("on lines written without sight of the training set, drama is kept out and calm let in", async () => {
  const kept = { calm: [], drama: [] };
  for (const { label, text } of readExamples("tests/fixtures/judgement/drama.txt"))
    kept[label].push(await isQuiet(encoder, text));
  const share = (verdicts) => verdicts.filter(Boolean).length / verdicts.length;
  expect(share(kept.drama)).toBeLessThanOrEqual(0.1);
  expect(share(kept.calm)).toBeGreaterThanOrEqual(0.85);
});

test("'Remember this' keeps what he said of himself", async () => {
  const app = await marchEvening();
  const her = await spouse(app);
  app.chat.answerWith(() => "My first boat was called Gaivota.");
  await her.say("Tell me something");
  const { id } = (await her.messages()).at(-1);
  expect((await her.get(`/chatbot/messages/${id}`)).text).toContain("Remember this");
  await her.post("/memories", { intent: "remember", messageId: String(id) });
  expect((await her.get("/memories")).text).toMatch(/Gaivota.*Theo said this/);
});

test("a small model hears of his day only when it is asked after", async () => {
  const app = await marchEvening({ CHAT_MODEL_SIZE: "small" });
  const her = await spouse(app);
  await queueLife(app.ctx.db, her.companion.id);
  await app.settled();
  await her.say("The bus broke down and I had to walk home in the rain.");
  expect(app.lastTurn()).not.toContain(NEWS[0]);
  await her.say("Dry at last. Hows your day been");
  expect(app.lastTurn()).toContain(NEWS[0]);
});
