import { expect } from "@playwright/test";
import sharp from "sharp";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { spouse } from "../support/people";
import { heldReply } from "../support/replies";

const box = (page) => page.getByLabel("Message", { exact: true });
const from = (page, sender) => page.locator(`[data-sender="${sender}"]`);
const send = (page) => page.getByRole("button", { name: "Send" }).click();
const hydrated = (page) => expect(page.getByRole("button", { name: "Send" })).toBeDisabled();

async function openChat(page, app, options) {
  const visitor = await spouse(app, options);
  await signInAs(page, visitor);
  await page.goto("/chatbot");
  return visitor;
}

test.describe("with a mouse", () => {
  test.use({ hasTouch: false, isMobile: false });

  test("Enter sends, but not with Shift, while composing, or while he is typing", async ({ page, app }) => {
    const visitor = await openChat(page, app);
    await hydrated(page);
    const reply = heldReply(app, "One ", "moment.");
    await box(page).fill("こんにちは");
    await box(page).dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    await box(page).dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await box(page).press("Shift+Enter");
    await box(page).pressSequentially("there");
    await box(page).press("Enter");
    await expect(page.getByText("Theo is typing")).toBeVisible();

    await box(page).fill("and more");
    await box(page).press("Enter");
    reply.release();
    await expect(from(page, "husband")).toContainText("One moment.");
    await expect(box(page)).toHaveValue("and more");
    expect((await visitor.messages()).map(({ content }) => content)).toEqual([
      "こんにちは\nthere",
      "One moment.",
    ]);
  });
});

test("on a phone Enter starts a line, the box grows, and text and a pasted photo show as they should", async ({
  page,
  app,
}) => {
  // As in a browser that does not know field-sizing.
  await page.addInitScript(() => {
    CSS.supports = () => false;
  });
  await openChat(page, app);
  await hydrated(page);
  await box(page).evaluate((input) => input.style.setProperty("field-sizing", "fixed"));
  const oneLine = (await box(page).boundingBox()).height;
  await box(page).pressSequentially("שלום, Tomás\nמה שלומך\nהיום?");
  await expect(box(page)).toHaveValue("שלום, Tomás\nמה שלומך\nהיום?");
  await expect(box(page)).toHaveCSS("direction", "rtl");
  expect((await box(page).boundingBox()).height).toBeGreaterThan(oneLine * 1.8);

  const png = await sharp({ create: { width: 40, height: 30, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  await box(page).evaluate(
    (input, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "sea.png", { type: "image/png" }));
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...png],
  );
  await expect(page.locator(".attached img")).toHaveJSProperty("naturalWidth", 40);
  await send(page);
  await expect(from(page, "user").locator("img")).toBeVisible();
  await expect(from(page, "user").locator(".bubble p")).toHaveCSS("direction", "rtl");
  await expect(from(page, "husband").locator(".bubble p")).toHaveCSS("direction", "ltr");
  expect((await box(page).boundingBox()).height).toBe(oneLine);
});

test("text typed before the script loads stays, survives a reload, and goes at logout", async ({
  page,
  app,
}) => {
  const visitor = await spouse(app);
  await signInAs(page, visitor);
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/assets/*", (route) => released.then(() => route.continue()));
  await page.goto("/chatbot", { waitUntil: "commit" });
  await box(page).fill("typed early");
  release();
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(1);
  await expect(box(page)).toHaveValue("typed early");

  await page.goto("/chatbot");
  await expect(box(page)).toHaveValue("typed early");
  await page.locator("summary").click();
  await page.getByRole("button", { name: "Logout" }).click();
  await expect(page).toHaveURL("/login");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a photo sent on a dropped connection shows its state, is kept, and arrives once", async ({
  page,
  app,
}) => {
  const visitor = await openChat(page, app);
  await hydrated(page);
  await page.route(/\/chatbot\/actions/, (route) => route.abort());
  const buffer = await sharp({ create: { width: 40, height: 30, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  await page.getByLabel("Attach a photo").setInputFiles({ name: "sea.png", mimeType: "image/png", buffer });
  await box(page).fill("from the tunnel");
  await send(page);
  await expect(from(page, "user")).toContainText(/from the tunnel.*Not sent yet/);

  // This time the server gets it, and only the answer is lost.
  await page.unrouteAll();
  await page.addInitScript(() => {
    const { fetch } = window;
    window.posts = 0;
    window.fetch = (...request) =>
      fetch(...request).then((answer) =>
        ++window.posts === 1 ? Promise.reject(new TypeError("lost")) : answer,
      );
  });
  await page.reload();
  await page.waitForFunction(() => window.posts === 2);
  await expect(from(page, "user").locator("img")).toBeVisible();
  await expect(from(page, "user")).toHaveCount(1);
  await app.settled();
  expect((await visitor.messages()).map(({ sender }) => sender)).toEqual(["user", "husband"]);
});

test("a refused message comes back to the box", async ({ page, app }) => {
  await openChat(page, app);
  await hydrated(page);
  await box(page).fill("a".repeat(4001));
  await send(page);
  await expect(page.getByRole("alert")).toContainText("at most 4,000 characters");
  await expect(box(page)).toHaveValue("a".repeat(4001));
});

test("when access ends, the plans are offered, and the refused words can later be deleted", async ({
  page,
  app,
}) => {
  const { user } = await openChat(page, app);
  await hydrated(page);
  const period = await app.ctx.db.accessPeriod.findFirst({ where: { userId: user.id } });
  await app.ctx.db.accessPeriod.deleteMany();
  await box(page).fill("last words");
  await send(page);
  await expect(page.getByRole("link", { name: "See the plans" })).toBeVisible();
  await expect(page.getByLabel("Your unsent message")).toHaveValue("last words");

  await app.ctx.db.accessPeriod.create({ data: period });
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.waitForFunction(() => localStorage.length === 1);
  await box(page).fill("");
  await expect.poll(async () => (await app.ctx.db.companion.findFirst()).unsent).toBeNull();
  await page.reload();
  await expect(box(page)).toHaveValue("");
});

test("the menu gives focus back on Escape, and closes when focus leaves it", async ({ page, app }) => {
  await openChat(page, app);
  await hydrated(page);
  const [summary, logout] = [page.locator("summary"), page.getByRole("button", { name: "Logout" })];
  await summary.press("Enter");
  await logout.press("Escape");
  await expect(summary).toBeFocused();
  await summary.press("Enter");
  await logout.press("Tab");
  await expect(logout).toBeHidden();
});

test("another device's messages appear, mark the title, and do not move a reader", async ({ page, app }) => {
  const visitor = await spouse(app);
  const data = Array.from({ length: 60 }, (_, n) => ({
    companionId: visitor.companion.id,
    sender: n % 2 ? "husband" : "user",
    content: `line ${n};`,
    createdAt: app.clock.now(),
  }));
  await app.ctx.db.message.createMany({ data });
  await signInAs(page, visitor);
  await page.goto("/chatbot");
  await hydrated(page);
  await expect(page.getByText("line 59;")).toBeInViewport();

  const reading = page.getByText("line 30;");
  await reading.scrollIntoViewIfNeeded();
  const before = await reading.boundingBox();
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  app.chat.answerWith(() => "A long answer, ".repeat(20));
  await visitor.say("from my laptop");
  await expect(page).toHaveTitle("(1) Chat · Dearly");
  await expect(from(page, "user").last()).toContainText("from my laptop");
  expect(Math.abs((await reading.boundingBox()).y - before.y)).toBeLessThan(3);
});

test("a long chat opens at its end and never shifts, on a slow phone", async ({ page, app }) => {
  const visitor = await spouse(app, { portrait: true });
  const data = Array.from({ length: 50 }, (_, n) => ({
    companionId: visitor.companion.id,
    sender: n % 2 ? "husband" : "user",
    content: `line ${n}; ${"and so on ".repeat((n * 7) % 20)}`,
    createdAt: app.clock.now(),
  }));
  await app.ctx.db.message.createMany({ data });
  await signInAs(page, visitor);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(() => {
    window.shifts = [];
    new PerformanceObserver((list) =>
      window.shifts.push(...list.getEntries().map(({ value }) => value)),
    ).observe({
      type: "layout-shift",
    });
  });
  await page.goto("/chatbot");
  await hydrated(page);
  await expect(page.getByText("line 49;")).toBeInViewport();
  expect(await page.evaluate(() => window.shifts)).toEqual([]);
  await page.getByText("line 1;").scrollIntoViewIfNeeded();
  await expect(page.getByText("line 1;")).toBeInViewport();
});

test("it can be installed, and has its own offline page", async ({ page, app }) => {
  await openChat(page, app);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await app.stop(0);
  await page.goto("/chatbot");
  await expect(page.getByRole("heading", { name: "You are offline" })).toBeVisible();
});

test.describe("a short preview", () => {
  test.use({ settings: { PREVIEW_MINUTES: "0.15" } });

  test("ends on the page, keeping what was being typed", async ({ page, app }) => {
    const visitor = await spouse(app, { plan: null });
    await signInAs(page, visitor);
    await visitor.post("/payment", { intent: "preview" });
    await page.goto("/chatbot");
    await box(page).fill("I was just saying");
    await expect(page.getByRole("link", { name: "See the plans" })).toBeVisible();
    await expect(page.getByLabel("Your unsent message")).toHaveValue("I was just saying");
  });
});

test.describe("the small embedded model", () => {
  test.use({
    settings: {
      CHAT_BASE_URL: "",
      CHAT_MODEL: "",
      CHAT_API_KEY: "",
      EMBEDDED_CHAT_MODEL: "SmolLM2-135M-Instruct",
    },
  });

  test("answers", async ({ page, app }) => {
    const visitor = await openChat(page, app);
    await hydrated(page);
    await box(page).fill("What did you do today?");
    await send(page);
    await expect(page.getByRole("button", { name: "Regenerate" })).toBeVisible({ timeout: 90_000 });
    expect((await visitor.messages()).at(-1)).toMatchObject({
      status: "sent",
      content: expect.stringMatching(/\w+\W+\w+/),
    });
    expect(app.chat.requests).toEqual([]);
  });
});

withAndWithoutScript(() => {
  test("retry, edit, delete and clear", async ({ page, app }) => {
    const visitor = await spouse(app);
    app.chat.answerWith(() => ({ status: 500, body: {} }));
    await visitor.say("tpyo");
    app.chat.answerWith(() => "Here I am.");
    await signInAs(page, visitor);
    await page.goto("/chatbot");
    await page.getByRole("button", { name: "Retry" }).click();
    await expect(from(page, "husband")).toContainText("Here I am.");

    app.chat.answerWith(() => "Much better.");
    await from(page, "user").getByRole("link").click();
    await page.getByLabel("Edit message").fill("typo");
    await page.getByRole("button", { name: "Resend" }).click();
    await expect(from(page, "husband")).toContainText("Much better.");
    await expect(from(page, "user")).toContainText("typo");

    await from(page, "husband").getByRole("link").click();
    await page.getByText("Delete this message").click();
    await page.getByRole("button", { name: "Yes, delete it" }).click();
    await expect(page.getByText("The message is deleted.")).toBeVisible();
    await page.goBack();
    await expect(page.getByText("That message is no longer here.")).toBeVisible();
    await expect(from(page, "user")).toHaveCount(1);
    await expect(from(page, "husband")).toHaveCount(0);

    await page.goto("/settings");
    await page.getByRole("link", { name: "Clear the chat" }).click();
    await page.getByRole("button", { name: "Clear the chat" }).click();
    await expect(page.getByText("Start Your Conversation")).toBeVisible();
  });
});

test("an attached photo survives a reload, until it is removed or sent", async ({ page, app }) => {
  await openChat(page, app);
  const create = { width: 64, height: 64, channels: 3, background: "teal" };
  const buffer = await sharp({ create }).png().toBuffer();
  const photosKept = () =>
    page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => {
          request.onsuccess = () => resolve(request.result);
        });
      const database = await result(indexedDB.open("dearly"));
      const stored = await result(database.transaction("outbox").objectStore("outbox").getAll());
      database.close();
      return stored.filter(({ photo }) => photo).length;
    });

  for (const name of ["Remove the photo", "Send"]) {
    await hydrated(page);
    await page.getByLabel("Attach a photo").setInputFiles({ name: "sea.png", mimeType: "image/png", buffer });
    await expect.poll(photosKept).toBe(1);
    await page.reload();
    await expect(page.getByText("sea.png")).toBeVisible();
    await expect(from(page, "user")).toHaveCount(0);
    await page.getByRole("button", { name }).click();
    await expect.poll(photosKept).toBe(0);
  }
  await expect(from(page, "user").locator("img[src^='/media/']")).toBeVisible();
});
