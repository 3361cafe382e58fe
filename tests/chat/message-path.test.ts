import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { SECOND } from "~/platform/clock";
import { spouse } from "../support/people";
import { heldReply, lastPrompt } from "../support/replies";
import { sharedApp } from "../support/shared-app";

const app = sharedApp();
const textsOf = async (visitor) => (await visitor.messages()).map(({ content }) => content);

test("a regenerated reply stays when the model is down, and goes when a new one is written", async () => {
  const robin = await spouse(app);
  app.chat.answerWith(() => "The first answer.");
  await robin.say("How was your day?");
  const { id } = (await robin.messages()).at(-1);
  const regenerate = () => robin.post("/chatbot", { intent: "regenerate", id });

  app.chat.answerWith(() => ({ status: 503 }));
  for (const _ of [1, 2]) await regenerate().then(app.settled);
  expect(await textsOf(robin)).toEqual([
    "How was your day?",
    "The first answer.",
    expect.stringContaining("earlier one stays"),
  ]);

  const held = heldReply(app, "The second ", "answer.");
  expect((await regenerate()).text).not.toContain("The first answer.");
  held.release();
  await app.settled();
  expect(lastPrompt(app)).not.toContain("The first answer.");
  expect(await textsOf(robin)).toEqual(["How was your day?", expect.any(String), "The second answer."]);
});

test("a cleared chat is out of every view before its rows are removed", async () => {
  const robin = await spouse(app);
  app.chat.answerWith(() => "I see.");
  await robin.say("Remember that my parrot is called Xanthippe");
  const { db } = app.ctx;
  const companionId = robin.companion.id;
  const row = { companionId, sender: "user", content: "Xanthippe", forgotten: true, createdAt: new Date() };
  await db.message.createMany({ data: Array(1200).fill(row) });

  const removal = { kind: "messages.remove-cleared", companionId };
  await db.$executeRaw`CREATE TEMP TRIGGER hold AFTER INSERT ON Job WHEN new.kind = 'messages.remove-cleared'
    BEGIN UPDATE Job SET runAt = 9e12 WHERE id = new.id; END`;

  await robin.post("/chatbot/clear");
  await db.$executeRaw`DROP TRIGGER hold`;
  expect(await db.message.count({ where: { companionId } })).toBeGreaterThan(1200);
  await robin.say("What is my parrot called?");
  expect(lastPrompt(app)).not.toContain("Xanthippe");
  for (const path of ["/chatbot", "/memories", "/search?q=parrot"])
    expect((await robin.get(path)).text).not.toContain("Xanthippe");

  await db.job.updateMany({ where: removal, data: { runAt: new Date(0) } });
  await app.settled();
  expect(await textsOf(robin)).toEqual(["What is my parrot called?", "I see."]);
});

test("a referral does not wait for the photo beside it, which arrives later", async () => {
  const robin = await spouse(app);
  const { photos } = app.ctx.services;
  const prepare = photos.prepare.bind(photos);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  vi.spyOn(photos, "prepare").mockImplementation((...photo) => released.then(() => prepare(...photo)));
  const image = await sharp({ create: { width: 9, height: 9, channels: 3, background: "teal" } })
    .png()
    .toBuffer();

  const page = await robin.post("/chatbot", { message: "I want to kill myself", image: new Blob([image]) });
  expect(page.text).toContain("findahelpline.com");
  release();
  await expect.poll(async () => (await robin.messages())[0].media.length).toBe(1);
});

test("a check that fell back is counted and run again", async () => {
  const robin = await spouse(app);
  app.ctx.metrics.checksFellBack.reset();
  const down = vi.spyOn(app.ctx.services.encoder, "embed").mockRejectedValue(new Error("down"));
  await robin.say("Lovely weather today");
  expect((await app.ctx.metrics.checksFellBack.get()).values[0].value).toBe(1);
  const waiting = { where: { kind: "replies.check-again" } };
  expect(await app.ctx.db.job.count(waiting)).toBe(1);
  // Stands in for words that only the model finds worrying.
  await app.ctx.db.message.update({
    where: { id: (await robin.messages())[0].id },
    data: { content: "I want to die" },
  });

  down.mockRestore();
  app.clock.advance(60 * SECOND);
  await app.settled();
  expect(await app.ctx.db.job.count(waiting)).toBe(0);
  expect((await robin.get("/chatbot")).text).toContain("findahelpline.com");
});

test("a job of an unknown kind raises an alert, and waits", async () => {
  const { db } = app.ctx;
  await db.job.create({ data: { kind: "future.work", subject: "", runAt: new Date(0) } });
  await expect.poll(() => db.alert.count({ where: { cause: { contains: "future.work" } } })).toBe(1);
  expect(await db.job.count({ where: { kind: "future.work" } })).toBe(1);
});

test("script posts to a resource route, and the address that older pages use still answers", async () => {
  const robin = await spouse(app);
  const post = async (path, fields, headers) => {
    const response = await robin.fetch(path, { method: "POST", body: await robin.form(fields), headers });
    return [response.status, await response.json()];
  };
  expect(await post("/chatbot/actions", { message: "One" })).toEqual([200, {}]);
  expect(
    await post("/chatbot?_data=routes/chatbot", { message: "Two" }, { Accept: "application/json" }),
  ).toEqual([200, null]);
  expect(await post("/chatbot/actions", { message: "" })).toMatchObject([
    400,
    { error: "Please type a message first" },
  ]);
  await robin.post("/logout");
  expect(await post("/chatbot/actions", { message: "Three" })).toEqual([401, { goTo: "/login" }]);
  expect(await textsOf(robin)).toEqual(expect.arrayContaining(["One", "Two"]));
});
