import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { member, spouse } from "../support/people";

async function choose(page, content) {
  await page
    .getByLabel("Your file")
    .setInputFiles({ name: "file", mimeType: "", buffer: Buffer.from(content) });
  await page.getByRole("button", { name: "Preview" }).click();
}

const importButton = (page) => page.getByRole("button", { name: "Import", exact: true });

withAndWithoutScript((script) => {
  // The page has next to no script, so the quick run goes without.
  const tag = script ? ["@release"] : [];

  test("imports a transcript from Settings, once from two tabs, and undoes it", { tag }, async ({
    page,
    app,
    context,
  }) => {
    const her = await spouse(app);
    await her.say("Hello again");
    await signInAs(page, her);
    await page.goto("/settings");
    await page.getByRole("link", { name: "Import" }).click();
    await choose(page, "[2024-03-25 20:15] Ana: I <b>love</b> figs\n[2024-03-25 20:16] Bo: Noted");
    const otherTab = await context.newPage();
    await otherTab.goto("/import");
    for (const tab of [page, otherTab]) {
      await tab.getByLabel("Ana").selectOption("Me");
      await tab.getByLabel("Bo", { exact: true }).selectOption("Him");
      await importButton(tab).click();
      await expect(tab.getByText("Imported 2 messages, from 25 March 2024.")).toBeVisible({
        timeout: 20_000,
      });
    }
    await otherTab.getByRole("link", { name: "Open the chat" }).click();
    await expect(otherTab.locator('[data-sender="user"]')).toContainText([
      "I <b>love</b> figs",
      "Hello again",
    ]);

    await page.getByRole("link", { name: "Undo" }).click();
    await page.getByRole("button", { name: "Undo import" }).click();
    await expect(page.getByText("That import is undone.")).toBeVisible();
    await app.settled();
    expect(await her.messages()).toMatchObject([{ content: "Hello again" }, { sender: "husband" }]);
  });

  test("at creation, a card fills the form and an export brings him back", { tag }, async ({ page, app }) => {
    await signInAs(page, await member(app));
    const toImport = () => page.getByRole("button", { name: "Import him" }).click();
    await page.goto("/create-husband");
    await toImport();
    await choose(page, JSON.stringify({ name: "Ivo", description: "Occupation: Luthier" }));
    await importButton(page).click();
    await expect(page.getByLabel("Occupation")).toHaveValue("Luthier");
    await toImport();
    await choose(page, readFileSync("tests/fixtures/format-1/export.zip"));
    await importButton(page).click();
    await expect(page.getByText(/Imported \d+ messages, \d+ memories/)).toBeVisible({ timeout: 20_000 });
  });
});
