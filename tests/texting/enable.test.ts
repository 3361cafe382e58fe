import { afterAll, beforeAll, expect, test } from "vitest";
import { MINUTE } from "~/platform/clock";
import { startApp } from "../support/app";
import { grant, spouse } from "../support/people";
import { freshNumber, inbox, lastCode, network, quiet, texter } from "./phones";

let app;
beforeAll(async () => {
  app = await startApp();
});
afterAll(() => app.close());

const otherThan = (code) => (code === "000000" ? "111111" : "000000");

test("a code comes before any other text, and entering it records consent", async () => {
  const her = await spouse(app, { plan: "premium" });
  expect((await her.post("/sms", { intent: "toggle" })).text).toMatch(/Reply STOP.*Enable SMS Cancel/);
  expect((await her.post("/sms", { phone: "(202) 555-0143" })).text).toContain("+1 202 555 0143");
  const code = lastCode(app, "+12025550143");
  await network(app).textFrom("+12025550143", "hello?");
  await quiet(app);
  expect(inbox(app, "+12025550143")).toHaveLength(1);
  expect(await her.messages()).toEqual([]);

  expect((await her.post("/sms/code", { code: otherThan(code) })).text).toContain("That code is not right");
  const done = await her.post("/sms/code", { code: ` ${code.slice(0, 3)} ${code.slice(3)} ` });
  expect(done.text).toContain("SMS communication enabled successfully!");
  expect(done.text).toContain("310 texts left");
  expect((await her.post("/sms/code", { code })).status).toBe(200);
  expect(await app.ctx.db.smsConsent.findMany({ where: { userId: her.user.id } })).toMatchObject([
    { wording: expect.stringContaining("you agree to get automated texts") },
  ]);
});

test("a bad number is named and kept, and no text is sent", async () => {
  const her = await spouse(app, { plan: "premium" });
  const sent = network(app).texts.length;
  const page = await her.post("/sms", { phone: "555-01" });
  expect([page.status, page.html.includes('value="555-01"')]).toEqual([400, true]);
  expect(page.text).toContain("Invalid phone number format");
  expect((await her.post("/sms", { phone: "+44 7400 123456" })).text).toContain("only text numbers in");
  expect(network(app).texts).toHaveLength(sent);
});

test("Basic names the plan with SMS, and its add-on has a hundred texts", async () => {
  const her = await spouse(app);
  expect((await her.get("/sms")).text).toContain("SMS comes with the Premium Plan");
  expect((await her.post("/sms", { phone: freshNumber() })).status).toBe(402);
  await grant(app, her.user.id, "basic", { smsAddOn: true });
  const number = freshNumber();
  await her.post("/sms", { phone: number });
  expect((await her.post("/sms/code", { code: lastCode(app, number) })).text).toContain("100 texts left");
});

test("a code dies after five wrong tries or ten minutes", async () => {
  const her = await spouse(app, { plan: "premium" });
  const number = freshNumber();
  await her.post("/sms", { phone: number });
  for (let tries = 0; tries < 5; tries++)
    await her.post("/sms/code", { code: otherThan(lastCode(app, number)) });
  expect((await her.post("/sms/code", { code: lastCode(app, number) })).text).toContain(
    "Too many wrong codes",
  );
  await her.post("/sms", { phone: number });
  app.clock.advance(11 * MINUTE);
  expect((await her.post("/sms/code", { code: lastCode(app, number) })).text).toContain(
    "That code has expired",
  );
});

test("a number serves one account, and only its holder learns that it is taken", async () => {
  const first = await texter(app);
  const second = await spouse(app, { plan: "premium" });
  expect((await second.post("/sms", { phone: first.number })).path).toBe("/sms/code");
  const code = lastCode(app, first.number);
  expect((await second.post("/sms/code", { code })).text).toContain("already linked to another account");

  await first.post("/sms", { intent: "toggle" });
  expect((await second.post("/sms/code", { code })).text).toContain("enabled successfully");
  await first.text("who gets this?");
  expect(await first.messages()).toEqual([]);
  expect((await second.messages())[0].content).toBe("who gets this?");
});

test("the toggle turns texts off, and a proved number comes back without a code", async () => {
  const her = await texter(app);
  expect((await her.post("/sms", { intent: "toggle" })).path).toBe("/chatbot");
  expect(await her.text("anyone there?")).toEqual([]);
  expect(await her.messages()).toMatchObject([{ channel: "sms" }, { sender: "husband", channel: "web" }]);
  expect((await her.post("/sms", { phone: her.number })).text).toContain("enabled successfully");
  await quiet(app);
  expect(await her.text("and now?")).toEqual(["Stand-in reply to: and now?"]);
});

test("the dialog says when Twilio is down, the code is dropped, or the number is blocked", async () => {
  const her = await spouse(app, { plan: "premium" });
  const phone = freshNumber();
  network(app).faults.push(503);
  expect((await her.post("/sms", { phone })).text).toContain("Failed to enable SMS. Please try again.");

  network(app).carrierErrors.push(30006);
  await her.post("/sms", { phone });
  await quiet(app);
  expect((await her.get("/sms/code")).text).toContain("Please check your phone number and try again.");

  network(app).blocked.add(phone);
  expect((await her.post("/sms", { phone })).text).toContain("text START to +1 202 555 0100");
});

test("a code sent during a timeout can be entered, and /sms leads back to it while it works", async () => {
  const her = await spouse(app, { plan: "premium" });
  const leadsBack = async () => (await her.get("/sms")).html.includes('href="/sms/code"');
  const phone = freshNumber();
  network(app).faults.push("lose-answer");
  expect((await her.post("/sms", { phone })).path).toBe("/sms/code");
  expect(await leadsBack()).toBe(true);
  expect((await her.post("/sms/code", { code: lastCode(app, phone) })).text).toContain(
    "enabled successfully",
  );
  expect(await leadsBack()).toBe(false);

  await her.post("/sms", { phone: freshNumber() });
  expect(await leadsBack()).toBe(true);
  app.clock.advance(11 * MINUTE);
  expect(await leadsBack()).toBe(false);
});

test("removing the number asks first", async () => {
  const her = await texter(app);
  expect((await her.get("/sms")).html).toMatch(
    /<summary>Remove number<\/summary>.*Yes, remove it.*?<\/details>/s,
  );
});
