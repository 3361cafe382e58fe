import { readdirSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { personalTables, TABLES } from "~/domain/divorce/tables";
import { DAY } from "~/platform/clock";
import { createHusband } from "../support/newlywed";
import { member, PASSWORD, spouse } from "../support/people";
import { heldReply } from "../support/replies";
import { sharedApp } from "../support/shared-app";
import { filesHolding } from "../support/stored";
import { everyProvider, usedEverything } from "./everything";

const providers = await everyProvider();
afterAll(() => providers.close());
const app = sharedApp(providers.env);
const CONFIRM = { confirmation: "CONFIRM_DIVORCE" };

const filesWith = (word) => filesHolding(app.env.DATA_DIR, word);

async function exported(visitor) {
  const files = unzipSync(new Uint8Array(await (await visitor.fetch("/export")).arrayBuffer()));
  return {
    files,
    data: JSON.parse(strFromU8(files["data.json"])),
    transcript: strFromU8(files["transcript.html"]),
  };
}

/** Replies start empty and then grow, which makes SQLite move rows from page to page. */
async function interleave(speakers, turns) {
  await app.ctx.db.$transaction(async (tx) => {
    for (let turn = 0; turn < turns; turn++) {
      const { companion, word } = speakers[(turn * 7) % 5 < 3 ? 0 : 1];
      // Forgotten, since making a vector for each would take most of a minute.
      const row = { companionId: companion.id, forgotten: true, createdAt: app.clock.now() };
      const { id } = await tx.message.create({ data: { ...row, sender: "husband", content: "" } });
      await tx.message.create({
        data: { ...row, sender: "user", content: `${word} `.repeat(1 + ((turn * 13) % 31)) },
      });
      await tx.message.update({
        where: { id },
        data: { content: `${word} `.repeat(1 + ((turn * 17) % 37)) },
      });
    }
  });
}

test("every table is accounted for, and none that is nobody's points at somebody", async () => {
  const { db } = app.ctx;
  const tables =
    await db.$queryRaw`SELECT name FROM pragma_table_list WHERE name NOT GLOB 'sqlite_*' AND name NOT GLOB '_*'`;
  expect(tables.map(({ name }) => name).sort()).toEqual(Object.keys(TABLES).sort());
  for (const [table] of Object.entries(TABLES).filter(([, about]) => about === "nobody's")) {
    expect(
      await db.$queryRaw`SELECT name FROM pragma_table_info(${table}) WHERE name GLOB '*Id'`,
      table,
    ).toEqual([]);
  }
});

test("after a divorce the marker is in no file, and the other user has lost nothing", async () => {
  const leaver = Object.assign(await usedEverything(app, "Zanzibarq", "+12025550143"), { word: "Zanzibarq" });
  const stayer = Object.assign(await usedEverything(app, "Kilimanq", "+12025550178"), { word: "Kilimanq" });
  await interleave([leaver, stayer], 500);
  await leaver.say("What do you remember about Zanzibarq?");

  const { data, files, transcript } = await exported(leaver);
  // A table that this journey leaves empty is not being tested: use it in everything.ts.
  const mayBeEmpty = ["Job", "PhoneCode", "SupportAction", "Operator"];
  expect(
    personalTables().filter(([table]) => data[table].length === 0 && !mayBeEmpty.includes(table)),
  ).toEqual([]);
  expect(data.Message).toHaveLength(
    await app.ctx.db.message.count({ where: { companionId: leaver.companion.id } }),
  );
  expect(JSON.stringify(data) + transcript).not.toMatch(/Kilimanq|argon2/);
  for (const { id } of data.Media)
    expect(files[Object.keys(files).find((path) => path.includes(id))].length).toBeGreaterThan(0);
  expect(transcript).toContain("Zanzibarq");
  const keysOf = ({ user }) =>
    readdirSync(join(app.env.DATA_DIR, "keys")).filter((name) => name.startsWith(user.id));
  expect(keysOf(leaver)).toHaveLength(1);
  const before = await exported(stayer);

  const late = heldReply(app, "Zanzibarq is ", "where I am from.");
  await leaver.post("/chatbot", { message: "Zanzibarq is lovely in spring" });
  await expect.poll(() => app.ctx.live.replySoFar(leaver.companion.id)?.text).toBe("Zanzibarq is");
  const page = await leaver.post("/divorce", { ...CONFIRM, reason: "Time for a change" });
  late.release();
  await fetch(`${app.url}/sandbox/phone`, {
    method: "POST",
    body: new URLSearchParams({ from: "+12025550143", body: "Hello?" }),
  });
  await app.settled();

  expect(page).toMatchObject({
    path: "/login",
    text: expect.stringContaining("Divorce completed successfully."),
  });
  expect(filesWith("Zanzibarq")).toEqual([]);
  expect(filesWith("2025550143")).toEqual([]);
  expect([keysOf(leaver).length, keysOf(stayer).length]).toEqual([0, 1]);
  expect(await (await fetch(`${app.url}/sandbox`)).text()).not.toContain("Zanzibarq");
  expect(app.logs.join("")).not.toMatch(/Zanzibarq|2025550143|@example/);
  const stored = readdirSync(join(app.env.DATA_DIR, "media")).join();
  for (const { id } of data.Media) expect(stored).not.toContain(id);

  for (const [table] of personalTables().filter(([, { erasedBy }]) => erasedBy === "divorce")) {
    const [{ count }] = await app.ctx.db.$queryRawUnsafe(`SELECT count(*) AS count FROM "${table}"`);
    // Timers and the other user's rows are all that is left.
    if (table !== "Job") expect(Number(count), table).toBe(before.data[table].length);
  }
  expect((await exported(stayer)).data.Message).toEqual(before.data.Message);
  expect(await app.ctx.db.divorceReason.findMany()).toMatchObject([{ reason: "Time for a change" }]);

  await leaver.post("/login", { email: leaver.user.email, password: PASSWORD });
  await createHusband(leaver, { name: "Marco" });
  expect((await leaver.get("/chatbot")).text).toMatch(/Marco.*Start Your Conversation/);
  expect(await leaver.access()).toMatchObject({ plan: "unlimited" });
}, 180_000);

test("the confirmation must be exact, and a wrong one keeps the reason", async () => {
  const visitor = await spouse(app);
  const page = await visitor.post("/divorce", {
    confirmation: "confirm_divorce",
    reason: "It is me, not him",
  });
  expect(page.text).toContain("Invalid confirmation code. Please type CONFIRM_DIVORCE to proceed.");
  expect(page.text).toContain("It is me, not him");
  expect((await visitor.get("/chatbot")).path).toBe("/chatbot");
  await visitor.post("/logout");
  expect((await visitor.post("/divorce", CONFIRM)).text).toContain(
    "You must be logged in to perform this action.",
  );
});

test("deleting the account erases its name and address, and gives no second preview", async () => {
  const account = { email: "gone.for.good@example.com", fullName: "Quillon Vandersnoot" };
  const visitor = await spouse(app, { ...account, plan: null });
  app.chat.answerWith(() => "Hello.");
  await visitor.post("/payment", { intent: "preview" });
  await visitor.say("hello");
  await visitor.post("/divorce", { ...CONFIRM, deleteAccount: "on" });
  app.clock.advance(DAY);
  await app.settled();
  expect([...filesWith("gone.for.good"), ...filesWith("Vandersnoot")]).toEqual([]);

  const again = await spouse(app, { ...account, plan: null });
  expect((await again.post("/payment", { intent: "preview" })).text).toContain("Unable to start preview.");
});

test("export works without a companion or access, and keeps markup as text", async () => {
  expect((await exported(await member(app))).transcript).toContain("No conversation yet");
  const visitor = await spouse(app);
  await visitor.say("<script>alert(1)</script> & 😘");
  await app.ctx.db.accessPeriod.deleteMany({ where: { userId: visitor.user.id } });
  const { data, transcript } = await exported(visitor);
  expect(transcript).toContain("&#60;script&#62;alert(1)&#60;/script&#62; &#38; 😘");
  // Spend is saved in batches, and this reply's is not due yet.
  expect(data.Spend).toHaveLength(1);
  expect(data.Message).toContainEqual(
    expect.objectContaining({
      content: "<script>alert(1)</script> & 😘",
      createdAt: expect.stringMatching(/^\d{4}-.*Z$/),
    }),
  );
});
