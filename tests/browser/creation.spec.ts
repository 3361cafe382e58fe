import { expect } from "@playwright/test";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { fillInProfile } from "../support/journey";
import { member, PROFILE, spouse } from "../support/people";

const generate = (page) => page.getByRole("button", { name: "Generate Image" });
const savedDraft = (app) => async () => (await app.ctx.db.draft.findFirst())?.fields;

test.describe("with script", () => {
  test.beforeEach(async ({ page, app }) => {
    await signInAs(page, await member(app));
    await page.goto("/create-husband");
    await expect(generate(page)).toBeDisabled();
  });

  test("a dropped connection keeps the form, which is saved once it is back", async ({
    page,
    context,
    app,
  }) => {
    await context.setOffline(true);
    await fillInProfile(page);
    await generate(page).click();
    await expect(page.getByRole("alert")).toContainText("Network error.");
    await expect(page.getByLabel("Biography")).toHaveValue(PROFILE.biography);

    await context.setOffline(false);
    await expect.poll(savedDraft(app)).toContain(PROFILE.tone);
    // This time the button gets through, and the page that follows it is lost once.
    await page.route(/step=portrait/, (route) => route.abort(), { times: 1 });
    await generate(page).click();
    await expect(page.getByAltText("His portrait")).toBeVisible();
  });

  test("what is typed just before leaving is saved", async ({ page, app }) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.getByLabel("Occupation").fill("Lighthouse keeper");
    await page.getByRole("link", { name: "Privacy" }).click();
    await expect.poll(savedDraft(app)).toContain("Lighthouse keeper");
  });

  test("an error page drawn in the browser has its styles", async ({ page }) => {
    await fillInProfile(page);
    await page.route(/_data=/, (route) => route.fulfill({ status: 502, body: "Bad gateway" }));
    await generate(page).click();
    await expect(page.getByRole("heading", { name: "Something went wrong" })).toBeVisible();
    await expect(page.locator("body")).toHaveCSS("margin", "0px");
  });
});

withAndWithoutScript(() => {
  test("Enter in a field saves his profile, and asks for no portrait", async ({ page, app }) => {
    await signInAs(page, await spouse(app, { portrait: true }));
    await page.goto("/edit-husband");
    await page.getByLabel("Name").fill("Marco");
    await page.getByLabel("Name").press("Enter");
    await expect(page.getByText("His profile is saved.")).toBeVisible();
    await expect(page.getByRole("heading", { name: "Marco" })).toBeVisible();
  });
});
