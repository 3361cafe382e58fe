import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { commandSettings } from "~/cli/command-settings";
import { openContext } from "~/cli/context";
import { damageIn, withDatabase } from "~/platform/backup/snapshot";
import { systemClock } from "~/platform/clock";
import { jsonLog } from "~/platform/log";
import { connectBucket } from "~/platform/media/s3";
import { dearly, production } from "../operations/support/dearly";
import { newlywed } from "../operations/support/journey";
import { folderForTest } from "../operations/support/scratch";
import { spouse } from "../support/people";
import { filesHolding, openStored, storedTexts } from "../support/stored";
import { expectWhole, FIXTURES, lastingContents, plainFiles, unpackData } from "../upgrade/released";
import { type Machine, NO_LITEFS, twoMachines, until } from "./support/litefs";
import { type Seaweed, startSeaweed } from "./support/seaweed";

const COUPLES = 40;
const EXCHANGES_EACH = 125;
const DIVORCES = 8;
/** Uncompressed, or a search of the logs would find nothing whatever they held. */
const readableLogs = (retention: string) =>
  `retention: ${retention}\n  retention-monitor-interval: 1s\n  compress: false`;

async function cluster(seaweed: Seaweed, more = {}, retention = "1h") {
  const settings = { DATA_KEY: "wrapping".repeat(4), EMBEDDED_SPEECH: "off", ...more };
  const { chat, env } = await production({ ...(await seaweed.newBucket()), ...settings });
  const machines = await twoMachines(env, readableLogs(retention));
  onTestFinished(machines.close);
  return { chat, ...machines };
}

async function couplesOn({ env, url }: Machine, count: number) {
  const db = await openStored(env);
  const couples = [];
  while (couples.length < count) couples.push(await spouse({ url, ctx: { db, clock: systemClock } }));
  await db.$disconnect();
  return couples;
}

/** The runbook in docs/operations.md. */
async function restoreUnderNewName(primary: Machine, others: Machine[], source: string) {
  const restored = ({ env }: Machine) => ({ DATABASE_PATH: join(env.LITEFS_DIR, "restored.db") });
  const result = await dearly({ ...primary.env, ...restored(primary) }, "restore", source);
  expect(result).toEqual({ code: 0, output: expect.stringContaining("Verified and restored") });
  const old = primary.env.DATABASE_PATH;
  for (const machine of [...others, primary]) {
    await machine.stop();
    Object.assign(machine.env, restored(machine));
  }
  for (const machine of [primary, ...others]) await machine.start();
  rmSync(old);
}

if (NO_LITEFS) console.warn(NO_LITEFS);

describe.skipIf(NO_LITEFS)("on real LiteFS", () => {
  let seaweed: Seaweed;
  beforeAll(async () => {
    seaweed = await startSeaweed();
  });
  afterAll(() => seaweed.close());

  test("10,000 messages survive regenerations, divorces, a deploy, a lost primary and a restore", async () => {
    const { chat, first, second, inStep } = await cluster(seaweed);
    chat.answerWith(() => `Zanzibarq it is, ${randomUUID()}.`);
    await first.start();
    await second.start();
    const couples = await couplesOn(first, COUPLES + DIVORCES);
    const [staying, leaving] = [couples.slice(0, COUPLES), couples.slice(COUPLES)];
    const acknowledged: string[] = [];
    let regenerations = 0;

    /** As Fly's proxy does, it tries either machine. */
    async function ask(visitor, path: string, fields?: object): Promise<string> {
      for (let tries = 0; tries < 600; tries++) {
        visitor.url = Math.random() < 0.5 ? first.url : second.url;
        const page = await (fields ? visitor.post(path, fields) : visitor.get(path)).catch(() => undefined);
        if (page?.status === 200) return page.html;
        if (page && page.status !== 503) throw new Error(`${path} gave ${page.status}: ${page.text}`);
        await sleep(100);
      }
      throw new Error(`Nobody answered ${path}.`);
    }
    async function answered(visitor, fields: object): Promise<string> {
      let html = await ask(visitor, "/chatbot", fields);
      while (html.includes("<iframe")) html = await sleep(1000).then(() => ask(visitor, "/chatbot"));
      return html;
    }
    async function talk(visitor, exchanges: number): Promise<void> {
      for (let turn = 1; turn <= exchanges; turn++) {
        const key = randomUUID();
        const message = `Greetings from Zanzibarq, postcard ${key}`;
        const html = await answered(visitor, { key, message });
        if (staying.includes(visitor)) acknowledged.push(message);
        chat.requests.length = 0;
        if (turn % 10 > 0) continue;
        const id = Math.max(
          ...Array.from(html.matchAll(/\/chatbot\/messages\/(\d+)/g), ([, id]) => Number(id)),
        );
        const lastReply = (page: string) => page.match(/Zanzibarq it is, [\w-]+/g)?.at(-1);
        expect(lastReply(await answered(visitor, { intent: "regenerate", id }))).not.toBe(lastReply(html));
        regenerations++;
      }
    }
    async function leave(visitor, at: number): Promise<void> {
      await talk(visitor, 3 + 3 * at);
      await ask(visitor, "/divorce", {
        confirmation: "CONFIRM_DIVORCE",
        deleteAccount: at % 2 ? "on" : undefined,
      });
    }
    async function deploy(): Promise<void> {
      const halfway = () => acknowledged.length >= (COUPLES * EXCHANGES_EACH) / 2;
      await until(halfway, () => `${acknowledged.length} exchanges`, 1_200_000);
      await first.stop();
      expect(first.output()).toMatch(/"event":"replicated".*"caughtUp":1,"behind":0/);
      await second.logs('"event":"primary"');
      await first.start();
    }
    await Promise.all([...staying.map((one) => talk(one, EXCHANGES_EACH)), ...leaving.map(leave), deploy()]);

    async function expectEverything({ env }: Machine): Promise<void> {
      expect(await damageIn(env.DATABASE_PATH)).toBeUndefined();
      expect((await storedTexts(env, { sender: "user" })).sort()).toEqual(acknowledged.toSorted());
      const replies = await storedTexts(env, { sender: "husband", answersId: { not: null } });
      expect(replies.filter((reply) => reply.startsWith("Zanzibarq it is"))).toHaveLength(
        acknowledged.length,
      );
    }
    expect(2 * acknowledged.length).toBe(10_000);
    await expectEverything(second);
    console.log(`${regenerations} regenerations and ${DIVORCES} divorces. Both machines: ${await inStep()}`);
    const keys = await connectBucket(commandSettings(second.env), "keys").list();
    expect(keys.filter((name) => name.startsWith("destroyed."))).toHaveLength(DIVORCES);

    await second.lose();
    await first.logs('"event":"primary"');
    await expectEverything(first);
    await talk(staying[0], 1);
    await second.start();
    await inStep();

    const backup = join(folderForTest(), "backup.tar.gz");
    expect(await dearly(first.env, "backup", backup)).toMatchObject({ code: 0 });
    await answered(staying[0], { message: "Said after the backup" });
    await restoreUnderNewName(first, [second], backup);
    await talk(staying[1], 1);
    await expectEverything(first);
    await inStep();

    for (const machine of [first, second]) {
      await machine.stop();
      const holding = (word: string) => filesHolding(machine.volume, word);
      expect(holding(staying[0].user.email).join(), "the login is not sealed").toContain(".ltx");
      expect(holding("Zanzibarq")).toEqual([]);
    }
  }, 1_800_000);

  test("old data is sealed only when no older release is left, and a wipe then leaves no plain copy", async () => {
    const { first, second, inStep } = await cluster(seaweed, { SEAL_AFTER_MINUTES: "0" }, "2s");
    const released = folderForTest();
    await unpackData(released);
    const before = lastingContents(released);
    // A day-old draft is dropped at the start.
    before.values = before.values.filter(([table]) => table !== "Draft");
    await first.startWithoutApp();
    expect(await dearly(first.env, "restore", `${FIXTURES}/backup.tar.gz`)).toMatchObject({ code: 0 });
    // It is there before this release starts, and in another region it does not take the lease meanwhile.
    second.env.FLY_REGION = "ams";
    await second.startWithoutApp();
    await first.stop();
    await first.start();
    await sleep(10_000);
    expect(first.output()).not.toContain("sealing.begun");
    expect(plainFiles(second.volume, before)).not.toEqual([]);

    await second.stop();
    second.env.FLY_REGION = first.env.FLY_REGION;
    await second.start();
    await first.logs("sealing.finished");
    const pages = () => withDatabase(first.env.DATABASE_PATH, (db) => db.pragma("page_count")[0].page_count);
    const pagesBefore = pages();
    expect((await dearly(first.env, "doctor")).output).toContain("Run `dearly wipe`");
    expect(await dearly(first.env, "wipe")).toMatchObject({ code: 0 });
    await first.logs('"event":"wiped"');
    expect(pages()).toBeGreaterThanOrEqual(pagesBefore);
    await inStep();
    for (const { volume } of [first, second]) await expect.poll(() => plainFiles(volume, before)).toEqual([]);

    await first.stop();
    await second.logs('"event":"primary"');
    const { ctx, close } = await openContext(commandSettings(second.env), { log: jsonLog(() => {}) });
    await expectWhole(ctx, before).finally(close);
  });

  test("after the only volume is lost, a new lease key lets the site start and be restored", async () => {
    const { first } = await cluster(seaweed);
    await first.start();
    const robin = await newlywed(first.url);
    await robin.ask("My sister is called Maren");
    const backup = join(folderForTest(), "backup.tar.gz");
    await dearly(first.env, "backup", backup);
    await first.lose();
    rmSync(first.volume, { recursive: true });

    first.boot();
    await first.logs("cannot become primary");
    await first.lose();
    first.env.LEASE_SUFFIX = "-2";
    await first.start();
    await restoreUnderNewName(first, [], backup);
    expect(await robin.shown("user")).toEqual(["My sister is called Maren"]);
  });
});
