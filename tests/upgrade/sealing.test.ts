import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { commandSettings } from "~/cli/command-settings";
import { openContext } from "~/cli/context";
import { restoreBackup } from "~/domain/operations/backups/restore";
import { writeBackup } from "~/domain/operations/backups/write";
import { sealExisting } from "~/domain/operations/sealing/seal-existing";
import { scrub } from "~/domain/scrub";
import { jsonLog } from "~/platform/log";
import { connectMedia } from "~/platform/media/connect";
import { folderForTest } from "../operations/support/scratch";
import { expectWhole, plainContents, plainFiles, unpackData } from "./released";

/** No job runs by itself, so nothing but sealing changes the data. */
async function open(DATA_DIR: string) {
  const { ctx, close } = await openContext(commandSettings({ DATA_DIR }), { log: jsonLog(() => {}) });
  onTestFinished(close);
  return ctx;
}

async function released() {
  const folder = folderForTest();
  await unpackData(folder);
  const before = plainContents(folder);
  return { folder, before, ctx: await open(folder) };
}

const seal = (ctx) => sealExisting(ctx, { subject: "begin", signal: new AbortController().signal });

test("sealing the first release's data keeps every value and file, and leaves no plain copy", async () => {
  const { folder, before, ctx } = await released();
  expect(plainFiles(folder, before).length).toBeGreaterThan(before.files.length);
  await seal(ctx);
  await scrub(ctx, { subject: "sealing" });
  await expectWhole(ctx, before);
  expect(plainFiles(folder, before)).toEqual([]);
});

test("a backup that sealing overtakes is still enough to restore from", async () => {
  const { before, ctx } = await released();
  const [file, elsewhere] = [join(folderForTest(), "backup.tar.gz"), folderForTest()];
  const media = connectMedia(ctx.settings);
  let sealed;
  const afterSealing = async (key) => {
    sealed ??= seal(ctx);
    await sealed;
    return media.get(key);
  };
  await writeBackup(ctx.settings, file, new Date(), { ...media, get: afterSealing });
  await restoreBackup(commandSettings({ DATA_DIR: elsewhere }), file, false);
  await expectWhole(await open(elsewhere), before);
});
