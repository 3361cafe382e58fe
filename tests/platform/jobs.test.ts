import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "vitest";
import { HOUR, later } from "~/platform/clock";
import { openDatabase } from "~/platform/database/database";
import { enqueue, enqueueOnce } from "~/platform/jobs/queue";
import { JobRunner } from "~/platform/jobs/runner";
import { jsonLog } from "~/platform/log";
import { scratchFolder, testClock } from "../support/app";

let folder;
let ctx;
let runner;

async function run(kind) {
  runner = new JobRunner(ctx, [{ name: "work", ...kind }]);
  await runner.start();
}

beforeEach(async () => {
  folder = scratchFolder();
  ctx = {
    db: await openDatabase(join(folder, "test.db"), { onNewJob: () => runner?.wake() }),
    clock: testClock(),
    log: jsonLog(() => {}),
  };
});

afterEach(async () => {
  await runner?.stop();
  await ctx.db.$disconnect();
  rmSync(folder, { recursive: true });
});

test("runs what was committed, within the kind's concurrency", async () => {
  const done = [];
  let active = 0;
  let most = 0;
  await run({
    concurrency: 3,
    async run(_ctx, { subject }) {
      most = Math.max(most, ++active);
      await sleep(20);
      active--;
      done.push(subject);
    },
  });
  await ctx.db
    .$transaction((tx) => enqueue(tx, { kind: "work", subject: "undone" }).then(() => Promise.reject()))
    .catch(() => {});
  await ctx.db.$transaction(async (tx) => {
    for (let subject = 0; subject < 8; subject++) await enqueue(tx, { kind: "work", subject });
  });
  await runner.idle();
  expect(done.sort().join("")).toBe("01234567");
  expect(most).toBe(3);
});

test("waits between tries, then gives up once", async () => {
  const calls = [];
  await run({
    tries: 2,
    retryMs: HOUR,
    run: async () => Promise.reject(calls.push("run")),
    giveUp: async () => calls.push("give up"),
  });
  await enqueue(ctx.db, { kind: "work", subject: 1 });
  await runner.idle();
  expect(calls).toEqual(["run"]);
  ctx.clock.advance(HOUR);
  await runner.idle();
  expect(calls).toEqual(["run", "run", "give up"]);
  expect(await ctx.db.job.count()).toBe(0);
});

test("a new runner takes over what was cut off, and the old run may store nothing", async () => {
  const runs = [];
  const kind = {
    async run(_ctx, job) {
      runs.push(job);
      await once(job.signal, "abort");
      job.signal.throwIfAborted();
    },
  };
  await run(kind);
  await enqueue(ctx.db, { kind: "work", subject: 1 });
  await expect.poll(() => runs.length).toBe(1);
  await runner.stop();
  await run(kind);
  await expect.poll(() => runs.length).toBe(2);
  expect(await runs[0].finish(ctx.db)).toBe(false);
  expect(await runs[1].finish(ctx.db)).toBe(true);
});

test("a timer keeps its schedule across a restart", async () => {
  let ticks = 0;
  const timer = { everyMs: HOUR, run: async () => ticks++ };
  await run(timer);
  await runner.idle();
  await runner.stop();
  await run(timer);
  await runner.idle();
  expect(ticks).toBe(1);
  ctx.clock.advance(HOUR);
  await runner.idle();
  expect(ticks).toBe(2);
});

test("enqueueOnce adds a job only when none would start in time", async () => {
  const job = { kind: "other", subject: 1 };
  await enqueue(ctx.db, { ...job, runAt: later(new Date(), HOUR) });
  await enqueueOnce(ctx.db, job);
  await enqueueOnce(ctx.db, job);
  expect(await ctx.db.job.count()).toBe(2);
});
