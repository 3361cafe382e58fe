import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { commandSettings } from "~/cli/command-settings";
import { openContext } from "~/cli/context";
import { withDatabase } from "~/platform/backup/snapshot";
import { jsonLog } from "~/platform/log";
import { finished, SPARE_ROOM } from "~/platform/sealing/state";
import { movableClock } from "~/sandbox/payments/time";
import { everyProvider } from "../leaving/everything";
import { DEARLY, launch, production } from "../operations/support/dearly";
import { expectWhole, lastingContents, plainFiles, unpackData, WRITTEN_AT } from "../upgrade/released";

const providers = await everyProvider();
afterAll(() => providers.close());

/** So that the messages take many batches. */
const LENGTHEN = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
  INSERT INTO Message (companionId, sender, content, forgotten, createdAt)
  SELECT companionId, 'user', 'Zanzibar, day ' || i, 1, createdAt FROM n, (SELECT * FROM Message ORDER BY id LIMIT 1)`;

const PROGRESS = "SELECT name || ' ' || value FROM Secret WHERE name GLOB 'seal*' ORDER BY name";

test.each([1, 2])(
  "the first release's data opens whole after kills during sealing: seed %i",
  async (seed) => {
    const random = () => {
      seed = (seed * 48271) % 2147483647;
      return (seed % 1000) / 1000;
    };
    const { env } = await production({ ...providers.env, DATA_KEY: "wrapping".repeat(4) });
    const folder = env.DATA_DIR;
    const inDatabase = (use) => withDatabase(join(folder, "dearly.db"), use);
    await unpackData(folder);
    inDatabase((db) => db.exec(LENGTHEN));
    const before = lastingContents(folder);
    movableClock(join(folder, "sandbox")).advance(WRITTEN_AT.getTime() - Date.now());

    const progress = () => inDatabase((db) => db.prepare(PROGRESS).pluck().all().join());
    const isDone = () => progress().includes(finished(SPARE_ROOM));
    const killedAt = [];
    while (!isDone()) {
      const was = progress();
      const server = launch([...DEARLY, "local"], env);
      // The first life ends as the first key is written, and the others soon after they have done something.
      const hasMoved = () => (killedAt.length === 0 ? existsSync(join(folder, "keys")) : progress() !== was);
      await expect.poll(hasMoved, { interval: 2, message: server.output() }).toBe(true);
      await sleep(random() * (killedAt.length === 0 ? 20 : 150));
      await server.crash();
      killedAt.push(progress());
    }
    console.log(`${killedAt.length} kills`);
    expect(new Set(killedAt).size).toBeGreaterThan(4);

    const server = launch([...DEARLY, "local"], env);
    const scrubs = (db) => db.prepare("SELECT count(*) FROM Job WHERE kind = 'messages.scrub'").pluck().get();
    await expect.poll(server.output).toContain("is ready at");
    await expect.poll(() => inDatabase(scrubs)).toBe(0);
    await server.crash();
    expect(plainFiles(folder, before)).toEqual([]);
    const { ctx, close } = await openContext(commandSettings(env), { log: jsonLog(() => {}) });
    await expectWhole(ctx, before).finally(close);
  },
);
