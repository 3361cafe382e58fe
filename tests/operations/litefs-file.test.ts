import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { restoreBackup } from "~/domain/operations/backups/restore";
import { writeBackup } from "~/domain/operations/backups/write";
import { withDatabase } from "~/platform/backup/snapshot";
import { startApp } from "../support/app";
import { spouse } from "../support/people";

async function siteWithLongChat(settings) {
  const app = await startApp(settings);
  onTestFinished(() => app.close());
  const robin = await spouse(app);
  const row = { companionId: robin.companion.id, sender: "user", forgotten: true, createdAt: new Date() };
  const fill = () =>
    app.ctx.db.message.createMany({ data: Array(1000).fill({ ...row, content: "word ".repeat(800) }) });
  const pages = () =>
    withDatabase(app.ctx.settings.DATABASE_PATH, (db) => db.pragma("page_count")[0].page_count);
  return { app, robin, fill, pages };
}

test.each([
  { settings: {}, deleteAccount: undefined, shrinks: false },
  { settings: {}, deleteAccount: "on", shrinks: true },
  { settings: { LITEFS_DIR: "/nowhere" }, deleteAccount: "on", shrinks: false },
])("only deleting an account rewrites the file, and never under LiteFS: %j", async (row) => {
  const { app, robin, fill, pages } = await siteWithLongChat(row.settings);
  await fill();
  const before = pages();
  await robin.post("/divorce", { confirmation: "CONFIRM_DIVORCE", deleteAccount: row.deleteAccount });
  await app.settled();
  expect(await app.ctx.db.message.count()).toBe(0);
  expect(pages() < before).toBe(row.shrinks);
  const { text } = await robin.get("/privacy");
  // Under LiteFS without a bucket, nothing is sealed either.
  for (const words of ["Erased text is overwritten", "not yet all encrypted"])
    expect(text.includes(words), words).toBe("LITEFS_DIR" in row.settings);
});

test("under LiteFS, restoring a smaller backup does not shrink the file", async () => {
  const { app, fill, pages } = await siteWithLongChat({ LITEFS_DIR: "/nowhere" });
  const backup = join(app.env.DATA_DIR, "small.tar.gz");
  await writeBackup(app.ctx.settings, backup, new Date());
  await fill();
  await app.stop(0);
  const before = pages();
  expect(await restoreBackup(app.ctx.settings, backup, true)).toMatchObject({ accounts: 1, messages: 0 });
  expect(pages()).toBeGreaterThanOrEqual(before);
});
