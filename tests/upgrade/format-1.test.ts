import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { commandSettings } from "~/cli/command-settings";
import { restoreBackup } from "~/domain/operations/backups/restore";
import { mediaKeysIn } from "~/domain/operations/backups/write";
import { withDatabase } from "~/platform/backup/snapshot";
import { everyProvider } from "../leaving/everything";
import { folderForTest } from "../operations/support/scratch";
import { startApp, testClock } from "../support/app";
import { PASSWORD } from "../support/people";
import { lastPrompt } from "../support/replies";
import { Visitor } from "../support/visitor";
import { FIXTURES, unpackData, WRITTEN_AT } from "./released";

/** Work to do, and the index, which is derived from the messages. */
const MAY_CHANGE = ["Job", "MemoryIndex", "MemoryTurn"];

const providers = await everyProvider();
afterAll(() => providers.close());

const restore = (DATA_DIR: string) =>
  restoreBackup(commandSettings({ DATA_DIR }), `${FIXTURES}/backup.tar.gz`, false);

function tablesIn(folder: string) {
  return withDatabase(join(folder, "dearly.db"), (db) => {
    const names = db
      .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB '[A-Z]*'")
      .pluck()
      .all();
    return Object.fromEntries(
      names
        .filter((name) => !MAY_CHANGE.includes(name))
        .map((name) => [name, db.prepare(`SELECT * FROM "${name}" ORDER BY rowid`).all()]),
    );
  });
}

async function logIn(app, name: string) {
  const visitor = new Visitor(app.url);
  await visitor.post("/login", { email: `${name}@example.com`, password: PASSWORD });
  return visitor;
}

test("migrating keeps every row of every table", async () => {
  const [released, migrated] = [folderForTest(), folderForTest()];
  await unpackData(released);
  await restore(migrated);
  const { Spend: _, ...before } = tablesIn(released);
  const after = tablesIn(migrated);
  for (const [table, rows] of Object.entries(before)) {
    expect(after[table], table).toHaveLength(rows.length);
    // Facts are threaded anew, and a corrected message becomes forgotten: the next test looks at both.
    for (const [at, { thread: _, forgotten, ...row }] of rows.entries())
      expect(after[table][at]).toMatchObject(forgotten ? { ...row, forgotten } : row);
  }
});

test.each([
  ["data folder", unpackData],
  ["backup", restore],
])("the %s opens whole, and its queued jobs run", async (_, prepare) => {
  const DATA_DIR = folderForTest();
  await prepare(DATA_DIR);
  const mediaKeys = mediaKeysIn(join(DATA_DIR, "dearly.db"));
  const app = await startApp({ ...providers.env, DATA_DIR }, { clock: testClock(WRITTEN_AT) });
  onTestFinished(() => app.close());
  await app.settled();
  const { db } = app.ctx;

  expect(await db.message.count({ where: { status: "pending" } })).toBe(0);
  expect(await db.albumPicture.count({ where: { state: "delivered" } })).toBe(10);
  expect(await db.alert.count({ where: { cause: { contains: "unknown" } } })).toBe(0);
  expect(await db.memoryTurn.count({ where: { passages: null, vector: { not: null } } })).toBe(0);
  expect((await (await logIn(app, "sam")).get("/chatbot")).text).toContain("reply to: Queued for a reply");
  expect((await (await logIn(app, "dee")).get("/create-husband")).html).toContain("Anselm");
  expect((await (await logIn(app, "kit")).get("/chatbot")).text).toContain("18");
  expect((await (await logIn(app, "pat")).get("/chatbot")).text).toContain("Hello from Pat");
  expect((await (await logIn(app, "cal")).get("/subscription")).text).toContain("Basic");

  const robin = await logIn(app, "robin");
  const chat = await robin.get("/chatbot");
  for (const words of ["My sister's name is Zanzibar", "Queued text", "findahelpline.com"])
    expect(chat.text).toContain(words);
  expect(mediaKeys.length).toBeGreaterThan(20);
  for (const key of mediaKeys) expect(await app.ctx.files.get(key), key).toBeDefined();
  expect((await robin.get("/search?q=locker")).text).toContain("green card");
  expect((await robin.get("/sms")).text).toContain("555 0142");
  expect((await robin.get("/voice")).text).toContain("slow voice from Zanzibar");
  const memories = (await robin.get("/memories")).text;
  for (const fact of [
    "I grew up near Zanzibar",
    "I live in Bristol",
    "My cat is called Biscuit",
    "I work at the library",
  ])
    expect(memories).toContain(fact);

  expect(memories, "no longer struck out by a word rule").not.toMatch(/Before: +I live in Bristol/);

  await robin.post("/chatbot", { message: "Where do I work, and where is my spare key?" });
  await app.settled();
  expect(lastPrompt(app)).toContain("I work at the library");
  expect(lastPrompt(app)).not.toMatch(/frog|Tesco/);

  const zip = unzipSync(new Uint8Array(await (await robin.fetch("/export")).arrayBuffer()));
  expect(strFromU8(zip["transcript.html"])).toContain("Greetings from Zanzibar");
});
