import { expect, test } from "vitest";
import { dataAsJson } from "~/domain/divorce/export-data";
import { HOUR, later, MINUTE, SECOND } from "~/platform/clock";
import { dearly } from "../operations/support/dearly";
import { member, PASSWORD } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";
import { codeFor, operator } from "./operator";

const app = sharedApp({ RATE_LIMITS: "on" });
const enter = (visitor, code, password = PASSWORD) => visitor.post("/admin/enter", { password, code });
const nextCode = ({ key }) => codeFor(key, later(app.clock.now(), 30 * SECOND));

test("the command lets an account in, with its password and a code, and shuts it out again", async () => {
  const robin = await member(app, { email: "robin.op@example.com" });
  const { output } = await dearly(app.env, "operator", "Robin.Op@Example.com ");
  const [, key] = /otpauth:\/\/totp\/.*secret=(\w+)/.exec(output);
  expect((await robin.get("/admin/care")).path).toBe("/admin/enter");

  const code = codeFor(key, app.clock.now());
  const wrong = [
    await enter(robin, code, "not the password"),
    await enter(robin, codeFor(key, later(app.clock.now(), -2 * MINUTE))),
    await enter(robin, "é".repeat(6)),
  ];
  for (const page of wrong)
    expect([page.status, page.text]).toEqual([
      401,
      expect.stringContaining("The password or the code is wrong."),
    ]);
  const doubleTap = await Promise.all(
    [code, ` ${code.slice(0, 3)} ${code.slice(3)}`].map((typed) => enter(robin, typed)),
  );
  expect(doubleTap.map(({ path }) => path)).toEqual(["/admin", "/admin"]);
  expect((await robin.get("/admin/record")).text).toMatch(
    /robin.op@example.com enter the console.*fail to enter.*let into the console/,
  );

  expect((await dearly(app.env, "operator", robin.user.email, "--revoke")).output).toContain(
    "no longer an operator",
  );
  expect((await robin.fetch("/admin")).headers.get("Location")).toBe("/");
});

test("a code works once, and the console is open in one browser, for an hour", async () => {
  const robin = await operator(app);
  const elsewhere = new Visitor(app.url);
  await elsewhere.post("/login", { email: robin.user.email, password: PASSWORD });
  expect((await elsewhere.get("/admin")).path).toBe("/admin/enter");
  const code = nextCode(robin);
  expect((await enter(elsewhere, code)).path).toBe("/admin");
  expect((await robin.get("/admin")).path).toBe("/admin/enter");
  expect((await enter(robin, code)).text).toContain("That code has been used.");

  app.clock.advance(HOUR);
  expect((await elsewhere.get("/admin/download?sheet=care&table=referrals")).path).toBe("/admin/enter");
  await enter(elsewhere, nextCode(robin));
  expect((await elsewhere.post("/admin/enter", { intent: "leave" })).text).toContain("You have left");
  expect((await elsewhere.get("/admin")).path).toBe("/admin/enter");
});

test("after five wrong tries even the right code waits", async () => {
  const robin = await operator(app);
  await robin.post("/admin/enter", { intent: "leave" });
  for (let tries = 0; tries < 5; tries++) await enter(robin, "12345");
  expect((await enter(robin, nextCode(robin))).status).toBe(429);
});

test("a new key closes the console and ends the old key, and a suspended operator has no console", async () => {
  const robin = await operator(app);
  const old = nextCode(robin);
  await operator(app, Object.assign(new Visitor(app.url), { user: robin.user }));
  expect((await robin.get("/admin")).path).toBe("/admin/enter");
  expect((await enter(robin, old)).status).toBe(401);

  await app.ctx.db.user.update({ where: { id: robin.user.id }, data: { lock: "suspended" } });
  expect((await robin.fetch("/admin/enter")).headers.get("Location")).toBe("/");
});

test("the key is in no export", async () => {
  const robin = await operator(app);
  let json = "";
  for await (const part of dataAsJson(app.ctx.db, robin.user.id, app.clock.now())) json += part;
  expect(JSON.parse(json).Operator).toHaveLength(1);
  expect(json).not.toContain(robin.key);
});
