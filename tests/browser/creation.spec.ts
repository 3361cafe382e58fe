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
    await page.goto("/privacy");
    await expect.poll(savedDraft(app)).toContain("Lighthouse keeper");
  });

  test("a letter typed in an older tab keeps what a newer one saved", async ({ page, context, app }) => {
    await page.getByLabel("Name").fill("Tom");
    await expect.poll(savedDraft(app)).toContain("Tom");
    const newer = await context.newPage();
    await newer.goto("/create-husband");
    await fillInProfile(newer);
    await generate(newer).click();
    await expect(newer.getByAltText("His portrait")).toBeVisible();
    await page.getByLabel("Occupation").fill("X");
    await expect.poll(savedDraft(app)).toContain('"X"');
    expect(JSON.parse(await savedDraft(app)())).toMatchObject({ ...PROFILE, occupation: "X" });
    expect((await app.ctx.db.draft.findFirst()).portraitId).not.toBeNull();
  });

  test("what is typed before the script arrives stays, and is saved", async ({ page, app }) => {
    await page.getByLabel("Biography").fill("He grew up");
    await expect.poll(savedDraft(app)).toContain("He grew up");
    const held = [];
    await page.route(/assets\/.*\.js/, (route) => held.push(route));
    await page.goto("/create-husband", { waitUntil: "commit" });
    await page.getByLabel("Biography").fill("He grew up by the sea");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await expect.poll(savedDraft(app)).toContain("He grew up by the sea");
    await expect(page.getByLabel("Biography")).toHaveValue("He grew up by the sea");
  });

  test("an error page drawn in the browser has its styles", async ({ page }) => {
    await fillInProfile(page);
    await page.route(/_data=/, (route) => route.fulfill({ status: 502, body: "Bad gateway" }));
    await generate(page).click();
    await expect(page.getByRole("heading", { name: "Something went wrong" })).toBeVisible();
    await expect(page.locator("body")).toHaveCSS("margin", "0px");
  });
});

withAndWithoutScript((script) => {
  test("every way out saves, and so does Save for later", async ({ page, app }) => {
    await signInAs(page, await member(app));
    const ways = {
      Privacy: "/privacy",
      Settings: "/settings",
      "Import him": "/import",
      "Return to Login": "/login",
    };
    for (const [name, path] of Object.entries({ ...ways, "Save for later": "/create-husband" })) {
      await page.goto("/create-husband");
      await page.getByLabel("Occupation").fill(name);
      await page.getByRole("button", { name }).click();
      await page.waitForURL(path);
      await expect.poll(savedDraft(app)).toContain(name);
    }
    await expect(page.getByText("Saved. Come back to it within 24 hours.")).toBeVisible();
  });

  if (!script) {
    test("his voice can be changed and saved in one go", async ({ page, app }) => {
      await signInAs(page, await spouse(app, { portrait: true }));
      await page.goto("/edit-husband");
      await page.getByLabel("Tone").selectOption({ index: 1 });
      await page.getByLabel("Voice type").selectOption({ index: 2 });
      await page.getByRole("button", { name: "Save changes" }).click();
      await expect(page.getByText("His profile is saved.")).toBeVisible();
      expect((await app.ctx.db.companion.findFirst()).voiceId).not.toBe("gideon");
    });
  }

  test("Enter in a field saves his profile, and asks for no portrait", async ({ page, app }) => {
    await signInAs(page, await spouse(app, { portrait: true }));
    await page.goto("/edit-husband");
    await page.getByLabel("Name").fill("Marco");
    await page.getByLabel("Name").press("Enter");
    await expect(page.getByText("His profile is saved.")).toBeVisible();
    await expect(page.getByRole("heading", { name: "Marco" })).toBeVisible();
  });
});
