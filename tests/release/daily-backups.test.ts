import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { forgetFact } from "~/domain/memory/facts/forget";
import { removeNumber } from "~/domain/texting/phone";
import { removeCustomVoice } from "~/domain/voice/custom-voice";
import { DAY, HOUR } from "~/platform/clock";
import { connectBucket } from "~/platform/media/s3";
import { dearly } from "../operations/support/dearly";
import { appForTest, folderForTest } from "../operations/support/scratch";
import { spouse } from "../support/people";
import { openStored, storedTexts } from "../support/stored";
import { Visitor } from "../support/visitor";
import { type Seaweed, startSeaweed } from "./support/seaweed";

let seaweed: Seaweed;
beforeAll(async () => {
  seaweed = await startSeaweed();
});
afterAll(() => seaweed.close());

test("there is one backup a day, none is kept longer than /privacy says, and restarts add none", async () => {
  const app = await appForTest({ ...(await seaweed.newBucket()), BACKUP_KEEP_DAYS: "3" });
  const backups = connectBucket(app.ctx.settings, "backups");
  await spouse(app);
  await app.settled();
  const [first] = await backups.list();
  await app.restart();
  const counts = [];
  for (const wait of [2 * HOUR, DAY, DAY, DAY, DAY]) {
    app.clock.advance(wait);
    await app.settled();
    counts.push((await backups.list()).length);
  }
  expect(counts).toEqual([1, 2, 3, 3, 3]);
  expect(await backups.list()).not.toContain(first);
  expect((await new Visitor(app.url).get("/privacy")).text).toContain("daily backups for up to 3 days");
});

test("a server that starts empty after a lost volume does not bury the real backup", async () => {
  const bucket = await seaweed.newBucket();
  const lost = await appForTest(bucket);
  await spouse(lost);
  await lost.settled();
  lost.clock.advance(DAY);
  await lost.settled();
  await lost.stop(0);

  const empty = await appForTest(bucket);
  await empty.settled();
  empty.clock.advance(3 * DAY);
  await empty.settled();
  const { output } = await dearly({ ...bucket, DATA_DIR: folderForTest() }, "restore", "latest");
  expect(output).toContain("with 1 accounts");
});

test("an erasure made while the server is stopped survives a restore over its database", async () => {
  const app = await appForTest(await seaweed.newBucket());
  const { user } = await spouse(app);
  await app.settled();
  app.clock.advance(DAY);
  await app.settled();
  await app.stop(0);
  expect(await dearly(app.env, "erase", user.email, "--yes")).toMatchObject({ code: 0 });
  expect((await dearly(app.env, "restore", "latest", "--force")).output).toMatch(
    /0 accounts.*Replayed [1-9]/s,
  );
});

test("a backup that fails reaches the operator", async () => {
  const app = await appForTest({ ...(await seaweed.newBucket()), AWS_SECRET_ACCESS_KEY: "revoked" });
  await app.settled();
  expect(app.sandboxes.inbox.emails).toContainEqual(
    expect.objectContaining({
      subject: expect.stringContaining("a backup failed"),
      text: expect.stringContaining("SignatureDoesNotMatch"),
    }),
  );
});

test("a restore replays every erasure made since, and nothing else", async () => {
  const bucket = await seaweed.newBucket();
  const app = await appForTest(bucket);
  app.chat.answerWith(() => "I see.");
  const [stays, divorces, leaves] = await Promise.all(
    [1, 2, 3].map(() => spouse(app, { portrait: true, user: { aboutMe: "I am a beekeeper" } })),
  );
  for (const words of ["Lovely weather today", "I pawned the tuba", "My sister is called Maren"])
    await stays.say(words);
  await divorces.say("The ferret bit me");
  await leaves.say("I lost my kayak");
  const { db } = app.ctx;
  const [companionId, now] = [stays.companion.id, app.clock.now()];
  await db.phone.create({ data: { companionId, number: "+12025550143", verifiedAt: now } });
  const voice = { description: "like gravel", provider: "embedded", voiceId: "blend", sampleId: "none" };
  await db.customVoice.create({ data: { ...voice, companionId, createdAt: now } });
  app.clock.advance(DAY);
  await app.settled();
  const byHand = join(folderForTest(), "by-hand.tar.gz");
  expect(await dearly(app.env, "backup", byHand)).toMatchObject({ code: 0 });

  const tuba = await db.message.findFirstOrThrow({ where: { content: { contains: "tuba" } } });
  const sister = await db.fact.findFirstOrThrow({ where: { text: { contains: "Maren" } } });
  await stays.post(`/chatbot/messages/${tuba.id}`, { intent: "delete" });
  await forgetFact(app.ctx, stays.companion.id, sister.id);
  await removeNumber(app.ctx, companionId);
  await removeCustomVoice(app.ctx, stays);
  await divorces.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
  await leaves.post("/divorce", { confirmation: "CONFIRM_DIVORCE", deleteAccount: "on" });
  await app.settled();

  for (const source of ["latest", byHand]) {
    const DATA_DIR = folderForTest();
    const { output } = await dearly({ ...bucket, DATA_DIR }, "restore", source);
    expect(output).toMatch(/and 2 media files.\nReplayed [1-9]/);
    const bytes = readFileSync(join(DATA_DIR, "dearly.db"), "latin1");
    expect(bytes).toContain(stays.user.email);
    expect(bytes).not.toContain(leaves.user.email);
    const texts = (await storedTexts({ ...bucket, DATA_DIR })).join();
    expect(texts).toContain("Lovely weather today");
    expect(texts).not.toMatch(/tuba|ferret|kayak/);

    const restored = await openStored({ ...bucket, DATA_DIR });
    expect([await restored.phone.count(), await restored.customVoice.count()]).toEqual([0, 0]);
    expect(await restored.user.findUnique({ where: { id: divorces.user.id } })).toMatchObject({
      aboutMe: null,
    });
    expect(await restored.fact.count({ where: { text: { contains: "Maren" } } })).toBe(0);
    expect(await restored.message.findUnique({ where: { id: sister.messageId } })).toMatchObject({
      forgotten: true,
    });
    await restored.$disconnect();
    expect(await connectBucket(app.ctx.settings, "media").list()).toHaveLength(2);
  }
});
