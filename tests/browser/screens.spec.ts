import { expect } from "@playwright/test";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { PASSWORD, spouse } from "../support/people";
import { heldReply } from "../support/replies";
import { Visitor } from "../support/visitor";

const box = (page) => page.getByLabel("Message", { exact: true });
const send = (page) => page.getByRole("button", { name: "Send", exact: true });

async function signedIn(page, app, options) {
  const robin = await spouse(app, options);
  await signInAs(page, robin);
  return robin;
}

test("Escape closes a sheet, unless something was typed in it", async ({ page, app }) => {
  await signedIn(page, app, { profile: { name: "Wolfeschlegelsteinhausenbergerdorff".repeat(2) } });
  await page.goto("/divorce");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByLabel("Reason").fill("It is not you");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Reason")).toHaveValue("It is not you");
  await page.goto("/chatbot/clear");
  await page.keyboard.press("Escape");
  await page.waitForURL("/settings");
});

test("a divorce on another device takes this one's draft when it next connects", async ({ context, app }) => {
  // Not the shared page, which would count the refused event stream as an error.
  const page = await context.newPage();
  const robin = await signedIn(page, app);
  await page.goto("/chatbot");
  await box(page).fill("Something private");
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(1);
  const elsewhere = new Visitor(app.url);
  await elsewhere.post("/login", { email: robin.user.email, password: PASSWORD });
  await elsewhere.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
  await page.waitForURL("/login");
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
});

test("the chat works without the array methods that Chrome 90 lacks, within 90 kB of script", async ({
  page,
  app,
}) => {
  await signedIn(page, app);
  await page.addInitScript(() => {
    for (const name of ["at", "findLast", "findLastIndex"]) delete Array.prototype[name];
  });
  app.chat.answerWith(() => "Here I am.");
  await page.goto("/chatbot");
  await expect(send(page)).toBeDisabled();
  await box(page).fill("Hello");
  await send(page).click();
  await expect(page.locator('[data-sender="husband"]')).toContainText("Here I am.");
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap((file) => (file.name.endsWith(".js") ? file.transferSize : [])),
  );
  expect(scripts.length).toBeGreaterThan(1);
  expect(scripts.reduce((sum, bytes) => sum + bytes)).toBeLessThan(90_000);
});

test("a browser that is too old gets the page without script", async ({ page, app }) => {
  await signedIn(page, app);
  await page.addInitScript(() => delete window.HTMLDialogElement);
  const scripts = [];
  page.on("request", (request) => request.resourceType() === "script" && scripts.push(request.url()));
  const reply = heldReply(app, "I was just ", "thinking of you.");
  await page.goto("/chatbot");
  await box(page).fill("Hello");
  await send(page).click({ noWaitAfter: true });
  await expect(page.frameLocator("iframe").getByText("I was just")).toBeVisible();
  reply.release();
  await expect(page.locator("iframe")).toHaveCount(0);
  await expect(box(page)).toBeVisible();
  expect(scripts).toEqual([]);
});

withAndWithoutScript((script) => {
  test("closing a message's options keeps the place in an older part of the chat", async ({ page, app }) => {
    const robin = await signedIn(page, app);
    const said = (content) => ({
      companionId: robin.companion.id,
      sender: "user",
      content,
      createdAt: app.clock.now(),
    });
    const { id } = await app.ctx.db.message.create({ data: said("The plumber came") });
    await app.ctx.db.message.createMany({ data: Array(80).fill(said("And then")) });
    await page.goto(`/chatbot/messages/${id}`);
    await page.getByRole("link", { name: "Go back" }).click();
    await expect(page.getByText("The plumber came")).toBeInViewport();
  });

  test("what is sent while offline is still there after Back", async ({ page, context, app }) => {
    const robin = await signedIn(page, app);
    await robin.say("tpyo");
    const [{ id }] = await robin.messages();
    const forms = [[`/chatbot/messages/${id}`, "Edit message", "Resend"]];
    if (!script) forms.push(["/chatbot", "Message", "Send"]);
    for (const [path, label, name] of forms) {
      await page.goto(path);
      await page.getByLabel(label, { exact: true }).fill("A long story");
      await context.setOffline(true);
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.getByLabel(label, { exact: true })).toHaveCount(0);
      await context.setOffline(false);
      await page.goBack();
      await expect(page.getByLabel(label, { exact: true })).toHaveValue("A long story");
    }
  });
});
