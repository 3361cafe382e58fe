import { copyFileSync, cpSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { damageIn } from "~/platform/backup/snapshot";
import { startInbox } from "~/sandbox/inbox";
import { DEARLY, production, serve } from "../operations/support/dearly";
import { newlywed } from "../operations/support/journey";
import { folderForTest } from "../operations/support/scratch";
import { twoColours } from "../pictures/samples";
import { storedTexts } from "../support/stored";

// A 64 MB disk, nine tenths taken, that only the server's own mount namespace has.
const ON_A_SMALL_DISK = `mount -t tmpfs -o size=64m tmpfs "$DATA_DIR" && fallocate -l 58m "$DATA_DIR/ballast" && exec "$@"`;

async function serveOnSmallDisk(env) {
  const command = ["unshare", "--map-root-user", "--mount", "sh", "-c", ON_A_SMALL_DISK, "sh", ...DEARLY];
  const server = await serve(env, command);
  return { server, disk: `/proc/${server.child.pid}/root${env.DATA_DIR}` };
}

test("where LiteFS would end on a full disk, writes are refused while there is still room", async () => {
  const { url, env } = await production();
  const { disk } = await serveOnSmallDisk({ ...env, LITEFS_DIR: env.DATA_DIR });
  rmSync(join(disk, "ballast"));
  const robin = await newlywed(url);
  await robin.ask("Before the flood");
  const room = () => statfsSync(disk).bavail * statfsSync(disk).bsize;
  writeFileSync(join(disk, "ballast"), Buffer.alloc(room() - 2 * 2 ** 20));

  expect(await robin.send("One too many")).toMatchObject({
    status: 507,
    html: expect.stringContaining("One too many"),
  });
  expect(room()).toBeGreaterThan(2 ** 20);
  expect(await robin.shown("user")).toEqual(["Before the flood"]);
  expect((await robin.fetch("/healthz")).status).toBe(200);
  rmSync(join(disk, "ballast"));
  expect(await robin.ask("After the flood")).toBeDefined();
});

test("a nearly full disk is reported, and a full one gives a clear error, keeps what was typed and corrupts nothing", async () => {
  const inbox = await startInbox();
  onTestFinished(inbox.close);
  const { chat, url, env } = await production({ ...inbox.env, CONFIRM_EMAIL: "off" });
  const { server, disk } = await serveOnSmallDisk(env);
  await expect
    .poll(() => inbox.emails.map(({ subject }) => subject).join())
    .toContain("the disk is nearly full");

  rmSync(join(disk, "ballast"));
  chat.answerWith(() => "I hear you.");
  const robin = await newlywed(url);
  await robin.ask("Before the flood");
  const { bavail, bsize } = statfsSync(disk);
  expect(() => writeFileSync(join(disk, "ballast"), Buffer.alloc(bavail * bsize + 2 ** 20))).toThrow(
    "ENOSPC",
  );

  // The write-ahead log may have room of its own left, so messages are sent until one is refused.
  const acknowledged = ["Before the flood"];
  const next = () => `Message ${acknowledged.length}`;
  let page = await robin.send(next());
  for (; page.status === 200; page = await robin.send(next())) acknowledged.push(next());
  expect(page.status).toBe(507);
  expect(page.text).toMatch(/storage is full/i);
  expect(page.html).toContain(next());
  const image = new Blob([await twoColours().jpeg().toBuffer()]);
  expect((await robin.send("With a photo", { image })).status).toBe(507);
  expect((await robin.shown("user")).at(-1)).toBe(acknowledged.at(-1));

  rmSync(join(disk, "ballast"));
  chat.answerWith(() => "All is well.");
  await robin.send("After the flood");
  await expect.poll(async () => (await robin.shown("husband")).at(-1)).toBe("All is well.");

  server.child.kill("SIGSTOP");
  const DATA_DIR = folderForTest();
  const copy = join(DATA_DIR, "dearly.db");
  cpSync(join(disk, "keys"), join(DATA_DIR, "keys"), { recursive: true });
  for (const suffix of ["", "-wal"]) copyFileSync(join(disk, `dearly.db${suffix}`), copy + suffix);
  expect(await damageIn(copy)).toBeUndefined();
  expect(await storedTexts({ DATA_DIR }, { sender: "user" })).toEqual([...acknowledged, "After the flood"]);
});
