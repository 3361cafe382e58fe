import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { MINUTE } from "~/platform/clock";
import { spouse } from "../support/people";
import { appForTest } from "./support/scratch";

const EXCHANGES = 20;
const [LOG_HEADER, FRAME_HEADER] = [32, 24];

/** Counts the write-ahead log's commit frames. A reader that stays open keeps the log from starting over. */
async function commitsDuring(path: string, work: () => Promise<void>): Promise<number> {
  const reader = new Sqlite(path);
  reader.pragma("wal_checkpoint(TRUNCATE)");
  reader.exec("BEGIN; SELECT count(*) FROM Job");
  await work();
  const log = readFileSync(`${path}-wal`);
  reader.close();
  let commits = 0;
  for (let at = LOG_HEADER; at < log.length; at += FRAME_HEADER + log.readUInt32BE(8))
    if (log.readUInt32BE(at + 4) > 0) commits++;
  return commits;
}

test("an exchange costs at most four write transactions, background work included", async () => {
  const app = await appForTest();
  const robin = await spouse(app);
  await robin.say("Hello");
  // A minute apart, so that no two exchanges share their background work.
  const minutes = (each: (turn: number) => Promise<unknown>) =>
    commitsDuring(app.ctx.settings.DATABASE_PATH, async () => {
      for (let turn = 0; turn < EXCHANGES; turn++) {
        await each(turn);
        app.clock.advance(MINUTE);
        await app.settled();
      }
    });
  await minutes(async () => {});
  const ofTimers = await minutes(async () => {});
  const all = await minutes((turn) => robin.say(`My cousin lives at number ${turn} in Leeds`));

  const each = (all - ofTimers) / EXCHANGES;
  console.log(`${each} transactions an exchange, and ${ofTimers / EXCHANGES} a minute for timers`);
  expect(await app.ctx.db.fact.count()).toBeGreaterThan(0);
  expect(each).toBeGreaterThanOrEqual(2);
  expect(each).toBeLessThanOrEqual(4);
});
