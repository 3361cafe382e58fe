import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commandSettings } from "~/cli/command-settings";
import { restoreBackup } from "~/domain/operations/backups/restore";
import { writeBackup } from "~/domain/operations/backups/write";
import { withDatabase } from "~/platform/backup/snapshot";
import { DAY } from "~/platform/clock";
import { connectMedia } from "~/platform/media/connect";
import { startApp } from "../support/app";
import { spouse } from "../support/people";
import { storedTexts } from "../support/stored";
import { dearly } from "./support/dearly";
import { appForTest, folderForTest } from "./support/scratch";

let app: Awaited<ReturnType<typeof startApp>>;
let robin: Awaited<ReturnType<typeof spouse>>;
beforeAll(async () => {
  app = await startApp();
  robin = await spouse(app, { portrait: true });
  await robin.say("My sister is called Maren");
});
afterAll(() => app.close());

async function takeBackup(): Promise<string> {
  const file = join(folderForTest(), "backup.tar.gz");
  await writeBackup(app.ctx.settings, file, new Date(), connectMedia(app.ctx.settings));
  return file;
}

test("a backup taken under load restores into an empty folder with every message acknowledged before it began", async () => {
  const acknowledged: string[] = [];
  let busy = true;
  const writers = await Promise.all([1, 2, 3].map(() => spouse(app)));
  const load = writers.map(async (writer, number) => {
    for (let count = 0; busy; count++) {
      const message = `Message ${count} from writer ${number}`;
      const response = await writer.fetch("/chatbot", {
        method: "POST",
        body: await writer.form({ message }),
      });
      expect(response.status).toBe(303);
      acknowledged.push(message);
    }
  });
  await expect.poll(() => acknowledged.length).toBeGreaterThan(30);

  const before = [...acknowledged];
  const file = join(folderForTest(), "new folder", "backup");
  const backedUp = await dearly(app.env, "backup", file);
  busy = false;
  await Promise.all(load);
  expect(backedUp).toEqual({ code: 0, output: expect.stringContaining("2 media files") });
  expect(acknowledged.length).toBeGreaterThan(before.length + writers.length);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const DATA_DIR = folderForTest();
  expect(await dearly({ DATA_DIR }, "restore", file)).toMatchObject({ code: 0 });
  expect(await storedTexts({ DATA_DIR })).toEqual(expect.arrayContaining(before));
  for (const folder of [DATA_DIR, app.env.DATA_DIR]) expect(readdirSync(join(folder, "scratch"))).toEqual([]);

  const restored = await appForTest({ DATA_DIR });
  await restored.settled();
  expect(await restored.ctx.db.message.count({ where: { status: "pending" } })).toBe(0);
  const { portraitId } = robin.companion;
  expect(await restored.ctx.files.get(portraitId)).toEqual(await app.ctx.files.get(portraitId));
});

test("nothing is overwritten without --force, and a running server's database not even then", async () => {
  const file = await takeBackup();
  const refused = (words: string) => ({ code: 1, output: expect.stringContaining(words) });
  expect(await dearly(app.env, "backup", file)).toEqual(refused("already exists"));
  expect(await dearly(app.env, "restore", file)).toEqual(refused("add --force"));
  expect(await dearly(app.env, "restore", file, "--force")).toEqual(refused("Stop the server"));
  expect(await dearly({ DATA_DIR: folderForTest() }, "backup", `${file}2`)).toEqual(refused("no database"));
  expect(await dearly(app.env, "backup")).toEqual(refused("Usage: dearly backup FILE"));
});

test.each([
  [
    "sound",
    (path: string) => withDatabase(path, (db) => db.exec("UPDATE Message SET content = 'newer words'")),
  ],
  ["damaged", (path: string) => writeFileSync(path, "newer words".repeat(1000))],
])("--force replaces a %s database, and leaves nothing of it", async (_, change) => {
  const file = await takeBackup();
  const settings = commandSettings({ DATA_DIR: folderForTest() });
  await restoreBackup(settings, file, false);
  change(settings.DATABASE_PATH);

  expect(await restoreBackup(settings, file, true)).toMatchObject({ files: 2, missing: 0 });
  expect(await storedTexts({ DATA_DIR: settings.DATA_DIR })).toContain("My sister is called Maren");
  expect(readFileSync(settings.DATABASE_PATH).includes("newer words")).toBe(false);
});

test("files newer than the backup outlast the restore by a day, in case it was the wrong one", async () => {
  const DATA_DIR = folderForTest();
  const media = join(DATA_DIR, "media");
  mkdirSync(join(media, "voice-previews"), { recursive: true });
  writeFileSync(join(media, "newer-photo"), "");
  const { output } = await dearly({ DATA_DIR }, "restore", await takeBackup(), "--force");
  expect(output).toMatch(/with \d+ accounts.*erased since is back.*1 stored files belong to nothing/s);

  const restored = await appForTest({ DATA_DIR });
  await restored.settled();
  expect(readdirSync(media)).toContain("newer-photo");
  restored.clock.advance(DAY);
  await restored.settled();
  const { portraitId } = robin.companion;
  expect(readdirSync(media).sort()).toEqual([portraitId, `${portraitId}.small`, "voice-previews"]);
});

function changeInside(archive: Buffer): Buffer {
  const tar = gunzipSync(archive);
  tar.write("X", tar.indexOf("Robin Example"));
  return gzipSync(tar);
}

test.each([
  ["cut short", (archive: Buffer) => archive.subarray(0, archive.length / 2)],
  ["changed in one letter", changeInside],
  ["empty", () => Buffer.alloc(0)],
  ["some other file", () => Buffer.from("Dear diary\n".repeat(100))],
])("a backup that is %s is refused before anything is written", async (_, spoil) => {
  const file = await takeBackup();
  writeFileSync(file, spoil(readFileSync(file)));
  const settings = commandSettings({ DATA_DIR: folderForTest() });
  await expect(restoreBackup(settings, file, false)).rejects.toThrow("is damaged, or is not a backup");
  expect(readdirSync(settings.DATA_DIR, { recursive: true })).toEqual(["scratch"]);
});

test("the copy that a killed backup left behind is removed at the next start", async () => {
  const leftover = join(app.env.DATA_DIR, "scratch", `${process.pid}-killed`);
  mkdirSync(leftover, { recursive: true });
  await app.restart();
  expect(existsSync(leftover)).toBe(false);
});
