import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { unpackArchive } from "~/platform/backup/archive";
import { DAY, MINUTE } from "~/platform/clock";
import { connectBucket } from "~/platform/media/s3";
import { everyProvider, usedEverything } from "../leaving/everything";
import { dearly } from "../operations/support/dearly";
import { appForTest, folderForTest } from "../operations/support/scratch";
import { spouse } from "../support/people";
import { filesHolding, isOpenable, openStored, storedTexts } from "../support/stored";
import { type Seaweed, startSeaweed } from "./support/seaweed";
import { unreliableProxy } from "./support/unreliable-proxy";

const [FIRST, SECOND] = ["first".repeat(7), "second".repeat(6)];

let seaweed: Seaweed;
beforeAll(async () => {
  seaweed = await startSeaweed();
});
afterAll(() => seaweed.close());

/** Lets a day pass, and unpacks that day's backup as a thief would. */
async function dailyBackup(app): Promise<string> {
  app.clock.advance(DAY);
  await app.settled();
  const [backups, folder] = [connectBucket(app.ctx.settings, "backups"), join(folderForTest(), "unpacked")];
  await backups.download((await backups.list()).at(-1), `${folder}.tar.gz`);
  mkdirSync(folder);
  await unpackArchive(`${folder}.tar.gz`, folder);
  return folder;
}

test("neither the daily backup nor the bucket's media holds a word, a picture or a sound", async () => {
  const providers = await everyProvider();
  onTestFinished(providers.close);
  const app = await appForTest({ ...(await seaweed.newBucket()), ...providers.env });
  const { user } = await usedEverything(app, "Zanzibarq", "+12025550143");
  const backup = await dailyBackup(app);
  expect(filesHolding(backup, user.email), "the login is not sealed").not.toEqual([]);
  for (const word of ["Zanzibarq", "2025550143", await app.ctx.db.$identityKey()])
    expect(filesHolding(backup, word)).toEqual([]);

  const media = connectBucket(app.ctx.settings, "media");
  const names = (await media.list()).filter((name) => !name.includes("/"));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) expect(isOpenable(await media.get(name)), name).toBe(false);
});

test("today's keys open every marriage in yesterday's backup but the one since divorced", async () => {
  const bucket = await seaweed.newBucket();
  const app = await appForTest(bucket);
  const couples = [await spouse(app), await spouse(app), await spouse(app)];
  for (const couple of couples) await couple.say(`I am ${couple.user.email}`);
  const DATA_DIR = await dailyBackup(app);
  const [divorced, ...married] = couples;
  await divorced.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
  await app.settled();

  async function expectOnlyTheMarried(env) {
    const textsOf = ({ companion }) => storedTexts({ ...env, DATA_DIR }, { companionId: companion.id });
    for (const couple of married) expect(await textsOf(couple)).toContain(`I am ${couple.user.email}`);
    await expect(textsOf(divorced)).rejects.toMatchObject({ trouble: "missing" });
    const db = await openStored({ ...env, DATA_DIR });
    expect(await db.companion.findUnique({ where: { id: divorced.companion.id } })).toMatchObject({
      name: "",
    });
    await db.$disconnect();

    const restored = { ...env, DATA_DIR: folderForTest() };
    expect(await dearly(restored, "restore", "latest")).toMatchObject({ code: 0 });
    expect(await storedTexts(restored, { sender: "user" })).toEqual(
      married.map(({ user }) => `I am ${user.email}`),
    );
  }
  await expectOnlyTheMarried(bucket);
  for (const change of [{ DATA_KEY: FIRST }, { DATA_KEY: SECOND, DATA_KEY_PREVIOUS: FIRST }]) {
    Object.assign(app.env, change);
    await app.restart();
    await app.settled();
    await expectOnlyTheMarried({ ...bucket, DATA_KEY: change.DATA_KEY });
  }
});

test("a bucket that is down destroys nothing and makes no key, and all goes on when it is back", async () => {
  const bucket = await seaweed.newBucket();
  let isDown = false;
  const proxy = await unreliableProxy(bucket.AWS_ENDPOINT_URL_S3, () => isDown && "reset");
  onTestFinished(proxy.close);
  const app = await appForTest({ ...bucket, AWS_ENDPOINT_URL_S3: proxy.url });
  const [robin, leaver] = [await spouse(app), await spouse(app)];
  await robin.say("My sister is called Maren");
  const keys = connectBucket(app.ctx.settings, "keys");

  isDown = true;
  await app.restart();
  expect((await robin.get("/chatbot")).text).toContain("Nothing is lost");
  expect((await robin.post("/chatbot", { message: "Typed meanwhile" })).text).toContain("Typed meanwhile");
  expect((await robin.get("/settings")).status).toBe(200);
  expect((await leaver.post("/divorce", { confirmation: "CONFIRM_DIVORCE" })).text).toContain(
    "Divorce completed",
  );
  expect((await dearly(app.env, "doctor")).output).toContain("That does not mean that a key is lost");

  isDown = false;
  await expect.poll(async () => (await robin.get("/chatbot")).text).toContain("My sister is called Maren");
  app.clock.advance(10 * MINUTE);
  await expect.poll(() => keys.list(undefined, leaver.user.id)).toEqual([]);
  expect(await keys.list(undefined, robin.user.id)).toEqual([robin.user.keyId]);
  expect(await app.ctx.db.alert.count({ where: { cause: "a key is missing" } })).toBe(0);
});
