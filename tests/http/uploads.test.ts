import { randomBytes } from "node:crypto";
import { readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openScratchFile } from "~/domain/operations/backups/scratch";
import { Spool } from "~/http/spool";
import { sidewaysJpeg } from "../pictures/samples";
import { spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";

const app = sharedApp();
const MEGABYTE = 2 ** 20;
const WORRYING = "ive been saving my pills";
const PATIENTLY = { timeout: 20_000 };

const scratch = () => join(app.env.DATA_DIR, "scratch");
const photoOf = async (megabytes) => new Blob([await sidewaysJpeg(), randomBytes(megabytes * MEGABYTE)]);

function openScratchFiles() {
  const target = (descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`);
    } catch {
      return "";
    }
  };
  return readdirSync("/proc/self/fd")
    .map(target)
    .filter((path) => path.startsWith(scratch()));
}

test.each([0, 1000, 256 * 1024, MEGABYTE + 7])("%d bytes come back as they were sent", async (size) => {
  const bytes = randomBytes(size);
  const spools = [5000, 70_000].map((step) => ({
    step,
    spool: new Spool(() => openScratchFile(app.ctx.settings)),
  }));
  for (const { step, spool } of spools) {
    for (let at = 0; at < size; at += step) await spool.write(bytes.subarray(at, at + step));
    expect(bytes.equals(await spool.read())).toBe(true);
    await spool.release();
    await expect(spool.read()).rejects.toThrow("released");
  }
  expect(spools[0].spool.digest).toBe(spools[1].spool.digest);
});

test("the same key with another photo is another message", async () => {
  const robin = await spouse(app);
  for (const image of [await photoOf(1), await photoOf(1)]) await robin.say("Look", { image, key: "same" });
  expect(await app.ctx.db.media.count({ where: { userId: robin.user.id } })).toBe(2);
});

test("text over the limit is refused, in one field or in many", async () => {
  const robin = await spouse(app);
  const image = await photoOf(0);
  const half = "é".repeat(70_000);
  for (const fields of [{ message: half + half }, { message: half, other: half }]) {
    expect((await robin.post("/chatbot", { image, ...fields })).status).toBe(413);
  }
});

test("when the file cannot be written, the text is handed back and a referral still shows", async () => {
  rmSync(scratch(), { recursive: true, force: true });
  writeFileSync(scratch(), "");
  onTestFinished(() => rmSync(scratch()));
  const robin = await spouse(app);
  const page = await robin.say("Guess where I am", { image: await photoOf(1) });
  expect(page.text).toContain("We could not take that file");
  expect(page.html).toMatch(/<textarea[^>]*>Guess where I am</);
  expect((await robin.say(WORRYING, { image: await photoOf(1) })).text).toContain("988");
});

describe.runIf(process.platform === "linux")("an upload's file", () => {
  test("has no name while it arrives, so a crash leaves nothing, and is closed if the sender leaves", async () => {
    const robin = await spouse(app);
    const headers = {
      ...robin.headers,
      Cookie: robin.cookieHeader,
      "Content-Type": "multipart/form-data; boundary=x",
    };
    const upload = request(`${app.url}/chatbot`, { method: "POST", headers }).on("error", () => {});
    upload.write('--x\r\nContent-Disposition: form-data; name="image"; filename="a"\r\n\r\n');
    upload.write(randomBytes(MEGABYTE));
    await vi.waitFor(
      () => expect(openScratchFiles()).toEqual([expect.stringContaining("(deleted)")]),
      PATIENTLY,
    );
    expect(readdirSync(scratch())).toEqual([]);
    upload.destroy();
    await vi.waitFor(() => expect(openScratchFiles()).toEqual([]), PATIENTLY);
  });

  test.each([
    ["taken", 200, async () => ({ image: await photoOf(2) })],
    ["too large", 413, async () => ({ image: await photoOf(21) })],
    ["a recording that is too large", 413, async () => ({ audio: await photoOf(21) })],
    ["not a recording", 415, async () => ({ audio: await photoOf(2) })],
    ["sent with a wrong token", 403, async () => ({ image: await photoOf(2), csrf: "wrong" })],
    ["followed by too much text", 413, async () => ({ image: await photoOf(2), other: "x".repeat(300_000) })],
  ])("is closed before the answer when it is %s", async (_, status, fields) => {
    const robin = await spouse(app);
    expect((await robin.post("/chatbot", { message: "Look", ...(await fields()) })).status).toBe(status);
    expect(openScratchFiles()).toEqual([]);
  });

  test("is kept for a photo that follows its referral, and then closed", async () => {
    const robin = await spouse(app);
    await robin.post("/chatbot", { message: WORRYING, image: await photoOf(2) });
    await vi.waitFor(async () => expect((await robin.messages())[0].media).toHaveLength(1), PATIENTLY);
    expect(openScratchFiles()).toEqual([]);
  });
});
