import { expect } from "@playwright/test";
import { MINUTE } from "~/platform/clock";
import { startPushSandbox } from "~/sandbox/push";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { spouse } from "../support/people";
import { heldReply } from "../support/replies";

async function unlock(page) {
  await page.getByLabel("PIN").fill("2468");
  await page.getByRole("button", { name: "Unlock" }).click();
}

withAndWithoutScript((script) => {
  test("sets a PIN, locks from the menu, and Back shows nothing", async ({ page, app, context }) => {
    const her = await spouse(app);
    await her.say("My secret is marzipan");
    await signInAs(page, her);
    await page.goto("/settings");
    await page.getByLabel("PIN", { exact: true }).fill("2468");
    await page.getByRole("button", { name: "Set a PIN" }).click();
    await expect(page.getByText("Your PIN is set.")).toBeVisible();
    const otherTab = await context.newPage();
    await otherTab.goto("/search?q=marzipan");
    await page.goto("/chatbot");
    await expect(page.locator("noscript#cover")).toHaveAttribute("data-seconds", "300");
    await page.getByText("Menu").click({ force: true });
    await page.getByRole("button", { name: "Lock now" }).click();
    await expect(page).toHaveURL("/lock");
    if (script) await expect(otherTab).toHaveURL("/lock");
    await page.goBack();
    await expect(page).toHaveURL("/lock");
    await unlock(page);
    await expect(page.getByText("My secret is marzipan", { exact: true })).toBeVisible();
  });
});

test("an idle page covers itself and keeps its draft, and an open microphone keeps it open", async ({
  page,
  app,
}) => {
  const her = await spouse(app);
  await her.post("/settings/pin", { pin: "2468", minutes: "1" });
  await signInAs(page, her);
  await page.clock.install();
  await page.goto("/chatbot");
  await expect(page.getByRole("button", { name: "Send", exact: true })).toBeDisabled();
  async function pass(milliseconds) {
    app.clock.advance(milliseconds);
    await page.clock.fastForward(milliseconds);
  }
  await page.evaluate(() => document.documentElement.setAttribute("data-listening", ""));
  for (const _ of [1, 2, 3]) await Promise.all([page.waitForResponse("/lock/state"), pass(MINUTE / 2)]);
  await page.evaluate(() => document.documentElement.removeAttribute("data-listening"));
  await page.getByRole("textbox").fill("Half a thought");
  await pass(2 * MINUTE);
  await expect(page).toHaveURL("/lock");
  await unlock(page);
  await expect(page.getByRole("textbox")).toHaveValue("Half a thought");
});

test("the service worker shows what the push service decrypted", async ({ page, app, context }) => {
  const service = await startPushSandbox();
  const browser = service.subscribe(app.ctx.services.push.publicKey);
  const her = await spouse(app);
  await signInAs(page, her);
  await context.grantPermissions(["notifications"]);
  // Chromium would ask Google for an address.
  await page.addInitScript(({ endpoint, ...keys }) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
    PushManager.prototype.getSubscription = async () => ({ endpoint, unsubscribe() {} });
  }, browser.address);
  await page.goto("/notifications");
  await page.getByRole("button", { name: "Turn on notifications" }).click();
  await expect(page.getByText("Notifications are on")).toBeVisible();

  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const reply = heldReply(app, "The kettle ", "is on.");
  await Promise.all([page.waitForRequest(/chatbot\/events/), page.goto("/chatbot")]);
  await her.post("/chatbot", { message: "Hello" });
  await setHidden(true);
  await expect.poll(() => app.ctx.presence.isInView(her.companion.id)).toBe(false);
  reply.release();
  await expect(page).toHaveTitle("(1) Chat · Dearly");
  await expect.poll(() => browser.received).toHaveLength(1);

  const devTools = await context.newCDPSession(page);
  const known = new Promise((resolve) =>
    devTools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations }) => registrations[0] && resolve(registrations[0]),
    ),
  );
  await devTools.send("ServiceWorker.enable");
  const { registrationId } = await known;
  await devTools.send("ServiceWorker.deliverPushMessage", {
    origin: app.url,
    registrationId,
    data: browser.received[0],
  });
  const shown = () =>
    page.evaluate(async () => {
      const notifications = await (await navigator.serviceWorker.ready).getNotifications();
      return notifications.map(({ title, body, data }) => [title, body, data]);
    });
  await expect.poll(shown).toEqual([["Dearly", "You have a new message.", 1]]);
  await setHidden(false);
  await expect.poll(shown).toEqual([]);
  await service.close();
});
