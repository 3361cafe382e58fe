import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { withDatabase } from "~/platform/backup/snapshot";
import { DAMAGED_TEXT } from "~/platform/sealing/sealer";
import { everyProvider, usedEverything } from "../leaving/everything";
import { spouse } from "../support/people";
import { lastPrompt } from "../support/replies";
import { sharedApp } from "../support/shared-app";
import { filesHolding, isOpenable, openableFiles } from "../support/stored";
import { Visitor } from "../support/visitor";

const providers = await everyProvider();
afterAll(() => providers.close());
const app = sharedApp(providers.env);

const behindItsBack = (use) => withDatabase(app.ctx.settings.DATABASE_PATH, use);
const storedContent = (id) =>
  behindItsBack((db) => db.prepare("SELECT content FROM Message WHERE id = ?").pluck().get(id));

async function said(visitor, words) {
  await visitor.say(words);
  return (await visitor.messages()).findLast(({ sender }) => sender === "user").id;
}

test("while the marriage lasts, no file holds a word of it, its number, a picture or a sound", async () => {
  const robin = await usedEverything(app, "Zanzibarq", "+12025550143");
  expect((await robin.get("/search?q=Zanzibarq")).text).toContain("My sister's name is");
  const media = await app.ctx.db.media.findMany();
  expect(media.length).toBeGreaterThan(5);
  for (const { id } of media) expect(isOpenable(await app.ctx.files.get(id))).toBe(true);

  const { DATA_DIR } = app.env;
  expect(filesHolding(DATA_DIR, robin.user.email), "the login is not sealed").not.toEqual([]);
  for (const word of ["Zanzibarq", "2025550143", "Architect", await app.ctx.db.$identityKey()])
    expect(filesHolding(DATA_DIR, word), word).toEqual([]);
  expect(openableFiles(DATA_DIR)).toEqual([]);
});

test("/privacy says what is sealed, and that without DATA_KEY a full backup is not", async () => {
  const { text } = await new Visitor(app.url).get("/privacy");
  expect(text).toMatch(/stored encrypted.*running server.*has set no master key/);
});

test("SQL that would store plain text in a sealed column fails", async () => {
  const id = await said(await spouse(app), "Good morning");
  const write = app.ctx.db.$executeRaw`UPDATE Message SET content = 'in the' || ' clear' WHERE id = ${id}`;
  await expect(write).rejects.toThrow("was given plain text");
});

test("a message that was changed, moved or forged is refused, and the rest of the chat opens", async () => {
  app.chat.answerWith(() => "I see.");
  const [robin, sam] = [await spouse(app), await spouse(app)];
  const samsSecret = storedContent(await said(sam, "The ferret bit me"));
  const herOwn = storedContent(await said(robin, "Lovely weather"));
  const flipped = (at) => (stored) => stored.map((byte, place) => (place === at ? byte ^ 1 : byte));
  const changes = [
    ...[0, 4, 8, 20, 35].map(flipped),
    (stored) => stored.subarray(0, -1),
    () => herOwn,
    () => samsSecret,
    () => "The ferret is forged",
  ];
  for (const change of changes) {
    const id = await said(robin, "Tuba lesson");
    const changed = change(storedContent(id));
    behindItsBack((db) => db.prepare("UPDATE Message SET content = ? WHERE id = ?").run(changed, id));
  }

  const { text } = await robin.get("/chatbot");
  expect(text.split(DAMAGED_TEXT)).toHaveLength(changes.length + 1);
  expect(text.split("Lovely weather")).toHaveLength(2);
  await robin.say("Are you there?");
  expect(text + lastPrompt(app)).not.toMatch(/ferret|Tuba/);
  expect(await app.ctx.db.alert.count({ where: { cause: "sealed data was changed" } })).toBe(1);
});

test("a file that was changed, swapped or replaced by a plain one is not served", async () => {
  const robin = await spouse(app, { portrait: true });
  const id = robin.companion.portraitId;
  const path = join(app.env.DATA_DIR, "media", id);
  const [stored, plain] = [readFileSync(path), await app.ctx.files.get(id)];
  const status = async () => (await robin.get(`/media/${id}`)).status;
  expect(await status()).toBe(200);
  for (const change of [
    () => writeFileSync(path, Buffer.concat([stored.subarray(0, 200), stored.subarray(201)])),
    () => copyFileSync(`${path}.small`, path),
    () => writeFileSync(path, plain),
  ]) {
    change();
    expect(await status()).toBe(404);
  }
});
