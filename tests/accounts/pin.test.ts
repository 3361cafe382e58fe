import { expect, test, vi } from "vitest";
import { MINUTE } from "~/platform/clock";
import { watch } from "../support/events";
import { PASSWORD, spouse } from "../support/people";
import { heldReply } from "../support/replies";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";
import { texter } from "../texting/phones";

const app = sharedApp();
const PIN = { pin: "2468" };
const lock = (her) => her.post("/lock", { intent: "lock" });
const landsOn = async (her) => (await her.get("/chatbot")).path;

async function withPin(make = spouse) {
  const her = await make(app);
  return Object.assign(her, { afterSetting: await her.post("/settings/pin", PIN) });
}

async function otherBrowser(her) {
  const other = new Visitor(app.url);
  await other.post("/login", { email: her.user.email, password: PASSWORD });
  return other;
}

test("a PIN is digits, however they are typed, and is never sent back", async () => {
  const her = await spouse(app);
  for (const pin of ["123", "12ab", "123456789"]) {
    const page = await her.post("/settings/pin", { pin });
    expect(page.text).toContain("A PIN is 4 to 8 digits");
    expect(page.html).not.toContain(`value="${pin}"`);
  }
  await her.post("/settings/pin", { pin: " ２４ 68 " });
  await lock(her);
  expect((await her.post("/lock", PIN)).path).toBe("/chatbot");
});

test("Lock now locks that browser alone, and ends its stream in the middle of a reply", async () => {
  const her = await withPin();
  const other = await otherBrowser(her);
  const [here, there] = [await watch(her), await watch(other)];
  const reply = heldReply(app, "First this. ", "Then a secret.");
  await her.post("/chatbot", { message: "Hello" });
  await lock(her);
  reply.release();
  await vi.waitFor(
    () => expect([here.ended, there.text]).toEqual([true, "First this. Then a secret."]),
    20_000,
  );
  expect(JSON.stringify(here)).not.toContain("secret");
  expect([await landsOn(her), await landsOn(other)]).toEqual(["/lock", "/chatbot"]);
  there.close();
});

test("pages and forms keep it open, streams and polls do not, and a late report does not open it", async () => {
  const her = await withPin();
  for (const act of [() => her.get("/memories"), () => her.post("/lock/state"), () => her.say("Hello")]) {
    app.clock.advance(4 * MINUTE);
    await act();
  }
  app.clock.advance(4 * MINUTE);
  expect((await her.get("/lock/state")).status).toBe(200);
  for (const path of ["/chatbot/actions", "/lock", "/safety"]) await her.get(path);
  (await watch(her)).close();
  app.clock.advance(2 * MINUTE);
  expect((await her.post("/lock/state")).status).toBe(401);
  expect(await landsOn(her)).toBe("/lock");
});

test("a restart neither locks an open session nor opens a locked one", async () => {
  const her = await withPin();
  const other = await otherBrowser(her);
  await lock(other);
  for (const _ of [1, 2]) {
    app.clock.advance(4 * MINUTE);
    await her.get("/chatbot");
  }
  await app.restart();
  expect([await landsOn(her), await landsOn(other)]).toEqual(["/chatbot", "/lock"]);
});

test("a longer idle time opens no browser that had locked itself", async () => {
  const her = await withPin();
  app.clock.advance(6 * MINUTE);
  await (await otherBrowser(her)).post("/settings/pin", { minutes: "60" });
  expect(await landsOn(her)).toBe("/lock");
});

test("five wrong tries need the password, even when they come at once", async () => {
  const her = await withPin();
  await lock(her);
  expect((await her.post("/lock", { pin: "0000" })).text).toContain("4 tries left");
  await Promise.all([1, 2, 3, 4, 5, 6].map((digit) => her.post("/lock", { pin: `111${digit}` })));
  expect(await app.ctx.db.session.findMany({ where: { userId: her.user.id } })).toMatchObject([
    { pinTries: 5 },
  ]);
  expect((await her.post("/lock", PIN)).text).toContain("Please enter your password");
  expect((await her.post("/lock", { password: "a guess" })).text).toContain("That is not your password");
  expect((await her.post("/lock", { password: PASSWORD })).path).toBe("/chatbot");
  await lock(her);
  expect((await her.post("/lock", PIN)).path).toBe("/chatbot");
});

test("a forgotten PIN can be removed with the password, and a locked browser can log out", async () => {
  const her = await withPin();
  const other = await otherBrowser(her);
  expect((await lock(her)).text).toMatch(/Forgot PIN Log Out.*988.*findahelpline.com/);
  expect((await her.post("/settings/pin", { intent: "remove" })).path).toBe("/lock");
  await lock(other);
  await other.post("/logout");
  expect(await app.ctx.db.session.count({ where: { userId: her.user.id } })).toBe(1);

  expect((await her.post("/lock?forgot", { password: PASSWORD })).path).toBe("/settings/pin");
  await her.post("/settings/pin", { intent: "remove" });
  app.clock.advance(60 * MINUTE);
  expect(await landsOn(her)).toBe("/chatbot");
});

test("what a page without script sends after the lock waits in the text box", async () => {
  const her = await withPin();
  await lock(her);
  expect((await her.say("A long and careful thought")).path).toBe("/lock");
  expect(await her.messages()).toEqual([]);
  expect((await her.post("/lock", PIN)).html).toContain("A long and careful thought</textarea>");
});

test("texts go on while it is locked, so setting a PIN offers discreet ones", async () => {
  app.chat.answerWith(() => "The kettle is on.");
  const her = await withPin(texter);
  expect(her.afterSetting.text).toContain("Use discreet texts");
  expect((await her.post("/settings/pin", { intent: "discreet" })).text).not.toContain("Use discreet texts");
  await lock(her);
  const texts = await her.text("Hello");
  expect(texts).toHaveLength(1);
  expect(texts[0]).not.toContain("kettle");
});

test("a plain look names neither the site nor the page, on the lock screen too", async () => {
  const her = await withPin();
  await her.post("/settings/pin", { intent: "look", plain: "on" });
  const { html, text } = await lock(her);
  expect(html).toContain("<title>Notes</title>");
  expect(text).not.toContain("Dearly");
  const manifest = await (await her.fetch(/rel="manifest" href="([^"]+)"/.exec(html)[1])).json();
  expect(manifest.name).toBe("Notes");
  for (const { src } of manifest.icons)
    expect([src, (await her.fetch(src)).status]).toEqual([expect.stringContaining("plain"), 200]);
});
