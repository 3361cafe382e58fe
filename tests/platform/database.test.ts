import { execFile } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import Sqlite from "better-sqlite3";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { openDatabase } from "~/platform/database/database";
import { migrate } from "~/platform/database/migrate";
import { scratchFolder } from "../support/app";

let folder;
let path;
let db;
const reason = (text) => ({ data: { month: "2026-01", reason: text } });

beforeEach(async () => {
  folder = scratchFolder();
  path = join(folder, "test.db");
  db = await openDatabase(path);
});

afterEach(async () => {
  await db.$disconnect();
  rmSync(folder, { recursive: true });
});

describe("the adapter", () => {
  test("lets a read, and the event loop, in among a burst of writes, which keep their order", async () => {
    const texts = Array.from({ length: 300 }, (_, n) => String(n));
    const writes = texts.map((text) => db.$transaction((tx) => tx.divorceReason.create(reason(text))));
    await writes[0];
    await sleep(0);
    expect(await db.divorceReason.count()).toBeLessThan(texts.length);
    await Promise.all(writes);
    const stored = await db.$rows("SELECT reason FROM DivorceReason ORDER BY rowid");
    expect(stored.map((row) => row.reason)).toEqual(texts);
  });

  test("keeps 200 plain inserts made beside 200 failing nested creates", async () => {
    const session = {
      id: "same",
      browser: "",
      system: "",
      address: "",
      createdAt: new Date(),
      lastUsedAt: new Date(),
    };
    const failing = (n) =>
      db.user.create({
        data: {
          email: `${n}`,
          fullName: "",
          passwordHash: "",
          createdAt: new Date(),
          sessions: { create: [session, session] },
        },
      });
    const results = await Promise.allSettled(
      Array.from({ length: 200 }, (_, n) => [failing(n), db.divorceReason.create(reason(`${n}`))]).flat(),
    );
    expect(results.filter(({ status }) => status === "rejected")).toHaveLength(200);
    expect(await db.divorceReason.count()).toBe(200);
    expect(await db.user.count()).toBe(0);
  });

  test("reads a row in SQL just as Prisma does, inside a transaction too", async () => {
    const data = { email: "a@example.com", fullName: "Zoë 🌹", passwordHash: "", createdAt: new Date() };
    await db.$transaction(async (tx) => {
      const user = await tx.user.create({ data: { ...data, nsfwEnabled: true } });
      expect(await tx.$rows("SELECT * FROM User WHERE id = ?", user.id)).toEqual([user]);
    });
    expect(await db.$rows("SELECT * FROM User")).toEqual(await db.user.findMany());
  });

  test("keeps a write and a read out of a transaction that rolls back", async () => {
    let opened;
    const isOpen = new Promise((resolve) => {
      opened = resolve;
    });
    const doomed = db.$transaction(async (tx) => {
      await tx.divorceReason.create(reason("doomed"));
      opened();
      await sleep(50);
      throw new Error("undo");
    });
    await isOpen;
    const [seen, seenInSql] = await Promise.all([
      db.divorceReason.findMany(),
      db.$rows("SELECT reason FROM DivorceReason"),
      db.divorceReason.create(reason("kept")),
      expect(doomed).rejects.toThrow("undo"),
    ]);
    expect([...seen, ...seenInSql].map((row) => row.reason)).not.toContain("doomed");
    expect(await db.divorceReason.findMany()).toMatchObject([{ reason: "kept" }]);
  });

  test("lets two processes read and then write, losing no update", async () => {
    await db.referralCount.create({ data: { year: 1, kind: "", count: 0 } });
    const script = `
      import { openDatabase } from "./app/platform/database/database.ts";
      const db = await openDatabase(process.argv[1]);
      for (let n = 0; n < 150; n++) await db.$transaction(async (tx) => {
        const { count } = await tx.referralCount.findFirst();
        await tx.referralCount.updateMany({ data: { count: count + 1 } });
      });`;
    const run = () =>
      promisify(execFile)(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, path]);
    await Promise.all([run(), run()]);
    expect(await db.referralCount.findFirst()).toMatchObject({ count: 300 });
  });

  test("recovers after a commit fails", async () => {
    const failing = db.$transaction(async (tx) => {
      await tx.$executeRaw`PRAGMA defer_foreign_keys = ON`;
      await tx.job.create({ data: { kind: "", subject: "", runAt: new Date(), companionId: "nobody" } });
    });
    await expect(failing).rejects.toThrow();
    await db.$transaction((tx) => tx.divorceReason.create(reason("after")));
    const other = new Sqlite(path);
    expect(
      other.prepare("SELECT reason FROM DivorceReason UNION ALL SELECT kind FROM Job").pluck().all(),
    ).toEqual(["after"]);
    other.close();
  });

  test("refuses the root client inside a transaction", async () => {
    await expect(db.$transaction(() => db.user.count())).rejects.toThrow("use its own client");
    expect(await db.user.count()).toBe(0);
  });

  test("is durable and wipes what it deletes", async () => {
    const pragma = async (name) => String(Object.values((await db.$queryRawUnsafe(`PRAGMA ${name}`))[0])[0]);
    const names = ["journal_mode", "synchronous", "secure_delete", "foreign_keys"];
    expect(await Promise.all(names.map(pragma))).toEqual(["wal", "2", "1", "1"]);
  });

  test("still has the trigger that removes files, which rebuilding a table would drop", async () => {
    const triggers = await db.$queryRaw`SELECT name FROM sqlite_master WHERE type = 'trigger'`;
    expect(triggers).toContainEqual({ name: "Media_remove_files" });
  });
});

describe("migrations", () => {
  function write(name, sql) {
    mkdirSync(join(folder, "migrations", name), { recursive: true });
    writeFileSync(join(folder, "migrations", name, "migration.sql"), sql);
  }
  const FAMILY = `CREATE TABLE parent (id INTEGER PRIMARY KEY); INSERT INTO parent VALUES (1);
    CREATE TABLE child (parentId REFERENCES parent ON DELETE CASCADE); INSERT INTO child VALUES (1);`;

  test("rebuild a table without deleting its children", () => {
    const connection = new Sqlite(":memory:");
    write("1", FAMILY);
    write(
      "2",
      "CREATE TABLE next (id INTEGER PRIMARY KEY); INSERT INTO next SELECT * FROM parent; DROP TABLE parent; ALTER TABLE next RENAME TO parent;",
    );
    migrate(connection, join(folder, "migrations"));
    expect(connection.prepare("SELECT count(*) FROM child").pluck().get()).toBe(1);
  });

  test("refuse one that was edited, and undo one that breaks a key", () => {
    const connection = new Sqlite(":memory:");
    write("1", FAMILY);
    write("2", "DELETE FROM parent");
    expect(() => migrate(connection, join(folder, "migrations"))).toThrow("2 leaves a broken foreign key");
    expect(connection.prepare("SELECT count(*) FROM parent").pluck().get()).toBe(1);
    write("1", `${FAMILY} -- changed`);
    expect(() => migrate(connection, join(folder, "migrations"))).toThrow("1 was edited");
  });
});
