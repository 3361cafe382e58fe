import { afterAll, expect, test, vi } from "vitest";
import { HOUR, MINUTE, SECOND } from "~/platform/clock";
import { startPushSandbox } from "~/sandbox/push";
import { isPushService } from "~/services/push/hosts";
import { watch } from "../support/events";
import { PASSWORD, spouse } from "../support/people";
import { sharedApp } from "../support/shared-app";
import { Visitor } from "../support/visitor";
import { subscribed } from "./subscribed";

const app = sharedApp();
const service = await startPushSandbox();
afterAll(() => service.close());

const DISCREET = { title: "Dearly", body: "You have a new message.", icon: "/icon-192.png" };
const subscriptions = (her) => app.ctx.db.pushSubscription.count({ where: { userId: her.user.id } });

async function listener() {
  app.chat.answerWith(() => "*smiles* The kettle is on.");
  const her = await spouse(app);
  return [her, await subscribed(her, service)];
}

test("a reply notifies only while no page shows the chat, and gives none of his words", async () => {
  const [her, browser] = await listener();
  const page = await watch(her);
  await her.say("Hello");
  expect(browser.shown()).toEqual([]);

  page.close();
  await vi.waitFor(() => expect(app.ctx.presence.isInView(her.companion.id)).toBe(false));
  const hidden = await her.fetch("/chatbot/events?away");
  await her.say("Hello again");
  await hidden.body.cancel();
  expect(browser.shown()).toEqual([DISCREET]);
});

test("a check-in notifies even while a page is open", async () => {
  const [her, browser] = await listener();
  const page = await watch(her);
  await her.post("/check-ins", { frequency: "daily", timeOfDay: "any" });
  for (let hour = 0; hour < 72 && browser.received.length === 0; hour++) {
    app.clock.advance(HOUR / 2);
    await app.settled();
  }
  page.close();
  expect(browser.shown()).toEqual([DISCREET]);
  await her.post("/check-ins", { frequency: "never" });
});

test("his words show only when asked for and not while locked, and a plain look is kept", async () => {
  const [her, browser] = await listener();
  await her.post("/notifications", { intent: "words", words: "on" });
  await her.say("Hello");
  expect(browser.shown()[0]).toMatchObject({
    title: "Theo",
    body: expect.stringContaining("The kettle is on."),
  });

  await her.post("/settings/pin", { pin: "2468" });
  await her.post("/settings/pin", { intent: "look", plain: "on" });
  const elsewhere = new Visitor(app.url);
  await elsewhere.post("/login", { email: her.user.email, password: PASSWORD });
  await her.post("/lock", { intent: "lock" });
  await elsewhere.post("/chatbot", { message: "Still there?" });
  await app.settled();
  expect(browser.shown()[1]).toEqual({ ...DISCREET, title: "Notes", icon: "/plain-192.png" });
});

test("a busy service is tried again, a redirect is not followed, and a subscription that has gone is dropped", async () => {
  const [her, browser] = await listener();
  browser.faults.push(503, 307);
  await her.say("Hello");
  for (const wait of [15 * SECOND, MINUTE]) {
    expect([browser.received.length, await subscriptions(her)]).toEqual([0, 1]);
    app.clock.advance(wait);
    await app.settled();
  }
  expect(browser.shown()).toEqual([DISCREET]);

  browser.faults.push(410);
  await her.say("Hello again");
  expect(await subscriptions(her)).toBe(0);
});

test.each([
  ["/notifications", { intent: "off" }],
  ["/logout", {}],
  ["/divorce", { confirmation: "CONFIRM_DIVORCE" }],
])("%s ends the subscription", async (path, fields) => {
  const [her] = await listener();
  await her.post(path, fields);
  expect(await subscriptions(her)).toBe(0);
});

test("keys that cannot encrypt are refused, and so is the form without script", async () => {
  const her = await spouse(app);
  const { address } = service.subscribe("");
  for (const wrong of [{ p256dh: "BAAA" }, { auth: "short" }, { endpoint: "nonsense" }])
    expect((await her.post("/notifications", { ...address, ...wrong })).status).toBe(400);
  expect((await her.post("/notifications", { endpoint: "" })).text).toContain("needs JavaScript");
  expect(await subscriptions(her)).toBe(0);
});

test.each([
  ["https://fcm.googleapis.com/fcm/send/a", true],
  ["https://updates.push.services.mozilla.com/wpush/v2/a", true],
  ["https://WEB.push.apple.com/a", true],
  ["https://wns2-by3p.notify.windows.com/w/?token=a", true],
  ["http://fcm.googleapis.com/a", false],
  ["https://fcm.googleapis.com:8443/a", false],
  ["https://fcm.googleapis.com.example.invalid/a", false],
  ["https://fcm.googleapis.com@example.invalid/a", false],
  ["https://user@fcm.googleapis.com/a", false],
  ["https://notpush.apple.com/a", false],
  ["https://storage.googleapis.com/a", false],
  ["http://127.0.0.1:4000/a", false],
  ["https://localhost/a", false],
])("outside local mode, %s is a push service: %s", (endpoint, known) => {
  expect(isPushService(endpoint, { loopback: false })).toBe(known);
});
