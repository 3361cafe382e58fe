import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { report } from "~/cli/commands/report";
import * as support from "~/cli/commands/support";
import { identityHash } from "~/domain/accounts/marks";
import { DAY } from "~/platform/clock";
import { quiet, shopper } from "../billing/shopper";
import { startApp } from "../support/app";
import { spouse } from "../support/people";
import { Visitor } from "../support/visitor";
import { dearly } from "./support/dearly";
import { folderForTest } from "./support/scratch";

let app: Awaited<ReturnType<typeof startApp>>;
beforeAll(async () => {
  app = await startApp({ PRICE_CHAT_INPUT: "0", PRICE_CHAT_OUTPUT: "1000000" });
  for (const [name, value] of Object.entries(app.env)) vi.stubEnv(name, value);
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  // Eight characters are two tokens, so each reply costs two dollars.
  app.chat.answerWith(() => "My love.");
});
afterAll(() => app.close());

/** Runs a command on its own connection beside the server, and returns what it printed. */
async function run(command: (args: string[]) => Promise<void>, ...args: string[]): Promise<string> {
  const print = vi.spyOn(console, "log").mockReturnValue();
  await command(args);
  await quiet(app);
  return print.mock.lastCall?.[0];
}

test("the report counts subscribers, conversion, revenue and spend, also of an erased account", async () => {
  const [converted, undecided, direct] = [await shopper(app), await shopper(app), await shopper(app)];
  for (const each of [converted, undecided]) await each.post("/payment", { intent: "preview" });
  await converted.buy("card", { plan: "premium" });
  await direct.buy("crypto");
  for (const each of [converted, converted, undecided]) await each.say("Hello");
  await app.ctx.spending.save();
  await run(support.eraseAccount, undecided.user.email, "--yes");

  const lines = (await run(report)).split("\n").map((line) => line.trim().replace(/ +/g, " "));
  expect(lines).toEqual(
    expect.arrayContaining([
      "Subscribers 2",
      "Monthly value of 1 renewing $55.00",
      "Preview conversion (1 paid) 50.0%",
      "Revenue, before fees $90.00",
      "crypto $35.00",
      "openai-compatible $6.00",
    ]),
  );
  expect(lines.slice(-2)).toEqual(["Costliest accounts", `${converted.user.id} $4.00`]);
});

test("an account is found by email, phone or payment reference, without its chat, and the look-up is recorded", async () => {
  const robin = await shopper(app, { email: "o'neil@example.com" });
  await robin.buy("card");
  await robin.say("I keep bees in secret");
  const number = "+12075550143";
  const numberHash = await identityHash(app.ctx.db, number);
  await app.ctx.db.phone.create({
    data: { companionId: robin.companion.id, number, numberHash, verifiedAt: app.clock.now() },
  });
  const [{ id, checkoutId }] = await robin.orders();
  const [payment] = await robin.payments();

  for (const who of ["O'Neil@Example.com ", "(207) 555-0143", id, checkoutId, payment.id]) {
    expect(await run(support.account, who), who).toContain(robin.user.id);
  }
  const { code, output } = await dearly(app.env, "account", robin.user.id);
  expect([code, output.match(/: look up, by /g)?.length]).toEqual([0, 6]);
  expect(output).toContain("$35 paid");
  expect(output).not.toMatch(/bees|My love|Theo/);
  await expect(support.account(["nobody@example.com"])).rejects.toThrow("No account has");
});

test("granted days follow the paid ones, and cancelling reaches the provider and keeps both", async () => {
  const robin = await shopper(app);
  await robin.buy("card", { plan: "premium" });
  await run(support.grant, robin.user.email, "7");
  await run(support.cancelRenewal, robin.user.email);

  const [paid, granted] = await robin.periods();
  expect(granted).toMatchObject({
    plan: "premium",
    startsAt: paid.endsAt,
    endsAt: new Date(+paid.endsAt + 7 * DAY),
  });
  expect(await robin.orders()).toMatchObject([{ status: "ending" }]);
  for (const days of ["0", "1.5", "soon"])
    expect(() => support.grant([robin.user.email, days])).toThrow("DAYS must be");
});

test("a reset link sets a new password", async () => {
  const { user } = await spouse(app);
  const [link] = /http\S+/.exec(await run(support.resetLink, user.email)) ?? [];
  const password = "a brand new password";
  await new Visitor(app.url).post(link, { password, confirmPassword: password });
  const visitor = new Visitor(app.url);
  await visitor.post("/terms-of-service", { agree: "on" });
  expect((await visitor.post("/login", { email: user.email, password })).path).toBe("/chatbot");
});

test("suspending locks the chat and stops renewal, and unlocking lifts an under-18 lock for good", async () => {
  const robin = await shopper(app);
  await robin.buy("card");
  await run(support.suspend, robin.user.email);
  expect((await robin.get("/chatbot")).text).toContain("This account is suspended.");
  expect(await robin.orders()).toMatchObject([{ status: "ending" }]);
  await run(support.unlock, robin.user.email);

  expect((await robin.say("I am 15 years old")).status).toBe(403);
  await run(support.unlock, robin.user.email);
  expect((await robin.say("That was my nephew")).status).toBe(200);
  expect(await app.ctx.db.identityMark.count({ where: { kind: "underage" } })).toBe(0);
});

test("an account is exported, and erased only with --yes, after which its payments can still be found", async () => {
  const robin = await shopper(app, { portrait: true });
  await robin.buy("card");
  await robin.say("The key is under the geranium");
  const file = join(folderForTest(), "robin.zip");
  await run(support.exportAccount, robin.user.email, file);
  expect(Buffer.from(unzipSync(readFileSync(file))["data.json"]).toString()).toContain("geranium");

  expect(() => support.eraseAccount([robin.user.email])).toThrow("--yes");
  await run(support.eraseAccount, robin.user.email, "--yes");
  const [order] = await robin.orders();
  expect(order.status).toBe("ending");
  expect(await app.ctx.files.get(robin.companion.portraitId)).toBeUndefined();
  expect(await run(support.account, order.id)).toMatch(/State +erased/);
});
