import { chmodSync, copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { commandSettings } from "~/cli/command-settings";
import { copyDatabase } from "~/platform/backup/snapshot";
import { connectBucket } from "~/platform/media/s3";
import { DEARLY, dearly, production, serve } from "../operations/support/dearly";
import { newlywed } from "../operations/support/journey";
import { folderForTest } from "../operations/support/scratch";
import { noise } from "../pictures/samples";
import { freePort } from "../support/ports";
import { heldReply } from "../support/replies";
import { startSeaweed } from "./support/seaweed";

// Root writes to read-only files unless it gives up that power.
const BOUND_BY_PERMISSIONS =
  process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", ...DEARLY] : DEARLY;

/** Shows the app what LiteFS would: a database that is read-only without the lease, and a .primary file. */
function machine(shared: object, PORT: string) {
  const LITEFS_DIR = folderForTest();
  const DATABASE_PATH = join(LITEFS_DIR, "dearly.db");
  const env = { ...shared, PORT, LITEFS_DIR, DATABASE_PATH, DATA_DIR: folderForTest() };
  return {
    env,
    url: `http://127.0.0.1:${PORT}`,
    start: () => serve(env, BOUND_BY_PERMISSIONS),
    async replicate(from: { env: typeof env }) {
      const copy = join(folderForTest(), "copy.db");
      await copyDatabase(from.env.DATABASE_PATH, copy);
      chmodSync(copy, 0o444);
      for (const suffix of ["", "-wal", "-shm"]) rmSync(DATABASE_PATH + suffix, { force: true });
      copyFileSync(copy, DATABASE_PATH);
    },
    follow: (primary: { env: typeof env }) =>
      writeFileSync(join(LITEFS_DIR, ".primary"), `127.0.0.1:${primary.env.PORT}\n`),
    losePrimary: () => rmSync(join(LITEFS_DIR, ".primary")),
    takeLease() {
      for (const suffix of ["-shm", "-wal", ""])
        if (existsSync(DATABASE_PATH + suffix)) chmodSync(DATABASE_PATH + suffix, 0o644);
    },
  };
}

async function photoOf20Megabytes(): Promise<Blob> {
  const jpeg = await noise(3000, 2000).jpeg({ quality: 100 }).toBuffer();
  return new Blob([jpeg, Buffer.alloc(20 * 2 ** 20 - jpeg.length)], { type: "image/jpeg" });
}

async function readUntil(reader: ReadableStreamDefaultReader<string>, words: string): Promise<void> {
  for (let seen = ""; !seen.includes(words); ) {
    const { done, value } = await reader.read();
    if (done) throw new Error(`The stream ended before "${words}".`);
    seen += value;
  }
}

test("the whole journey works through the standby, and through a change of primary", async () => {
  const seaweed = await startSeaweed();
  onTestFinished(seaweed.close);
  const { chat, env } = await production(await seaweed.newBucket());
  const [first, second] = [machine(env, String(await freePort())), machine(env, env.PORT)];
  const firstRun = await first.start();
  await second.replicate(first);
  second.follow(first);
  const replica = readFileSync(second.env.DATABASE_PATH);
  const secondRun = await second.start();

  // Everything goes to the standby: signup, creation, a streamed reply and a 20 MB photo.
  const robin = await newlywed(second.url);
  const watch = async () => {
    const { body } = await robin.fetch("/chatbot/events", { headers: { "Accept-Encoding": "gzip, br" } });
    return (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  };
  const events = await watch();
  const { release } = heldReply({ chat }, "The tide is out. ", "Come and see.");
  await robin.send("I am home");
  await readUntil(events, "The tide is out.");
  release();
  await readUntil(events, "Come and see.");
  await expect.poll(() => robin.shown("husband")).toHaveLength(2);

  chat.answerWith(() => "What a picture.");
  expect(await robin.ask("These are my tulips", { image: await photoOf20Megabytes() })).toBe(
    "What a picture.",
  );
  const [, photo] =
    /data-sender="user"[^>]*><div[^>]*>(?:<a [^>]*>)?<img[^>]* src="([^"]+)"/.exec(
      (await robin.get("/chatbot")).html,
    ) ?? [];
  const photoBytes = async () => Buffer.from(await (await robin.fetch(photo)).arrayBuffer());
  const stored = await photoBytes();
  expect(stored.length).toBeGreaterThan(1000);
  expect(existsSync(join(first.env.DATA_DIR, "media"))).toBe(false);
  expect(readFileSync(second.env.DATABASE_PATH).equals(replica)).toBe(true);
  expect((await dearly(second.env, "account", robin.email)).output).toContain("This machine is a standby");

  // The primary dies in the middle of a reply. Until the lease moves, the standby cannot write and waits.
  heldReply({ chat }, "The bread is in the oven. It ", "smells good.");
  await robin.send("I love fresh bread");
  await readUntil(events, "in the oven");
  await firstRun.crash();
  await expect(readUntil(events, "smells good")).rejects.toThrow();
  await second.replicate(first);
  second.losePrimary();
  await expect.poll(async () => (await robin.fetch("/healthz")).status).toBe(503);
  expect((await robin.fetch("/icon.svg")).status).toBe(200);
  chat.answerWith(() => "Here I am.");
  const sentMeanwhile = robin.send("Hello?");
  expect(secondRun.output()).not.toContain('"event":"primary"');
  second.takeLease();

  expect((await sentMeanwhile).status).toBe(200);
  await expect.poll(() => robin.shown("husband")).toHaveLength(5);
  expect((await robin.shown("husband")).slice(-2)).toEqual(["Here I am.", "Here I am."]);
  expect((await photoBytes()).equals(stored)).toBe(true);

  // The old primary comes back as a standby, and later gets the lease again while the other still runs.
  await first.replicate(second);
  first.follow(second);
  await first.start();
  robin.url = first.url;
  expect(await robin.ask("Through the other door")).toBe("Here I am.");
  second.follow(first);
  await expect.poll(secondRun.output).toMatch(/"event":"primary".*"event":"standby"/s);
  await first.replicate(second);
  first.losePrimary();
  first.takeLease();
  robin.url = second.url;
  expect(await robin.ask("And back again")).toBe("Here I am.");
  expect(await robin.shown("user")).toHaveLength(6);

  expect((await robin.fetch("/export")).headers.get("Content-Type")).toBe("application/zip");
  await robin.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
  const media = connectBucket(commandSettings(env), "media");
  await expect.poll(() => media?.list()).toEqual([expect.stringMatching(/^voice-previews\//)]);
  secondRun.child.kill("SIGTERM");
  expect((await secondRun.ended).code).toBe(0);
});
