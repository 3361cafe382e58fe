import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { operator } from "../console/operator";
import { allRoutes } from "../http/routes";
import { everyProvider, usedEverything } from "../leaving/everything";
import { signInAs, test } from "../support/browser";
import { member, PASSWORD, PROFILE, spouse } from "../support/people";

test.use({
  // 320 px is also what 200% zoom leaves of a 640 px window, and 400% of a desktop's.
  viewport: { width: 320, height: 568 },
  isMobile: false,
  settings: async ({}, use) => {
    const providers = await everyProvider();
    await use(providers.env);
    await providers.close();
  },
});

async function problemsOn(page) {
  const problems = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // Only the colours differ in the dark.
    const rules =
      colorScheme === "dark"
        ? axe.withRules(["color-contrast"])
        : axe.options({ rules: { "target-size": { enabled: true } } });
    for (const { id, nodes } of (await rules.analyze()).violations) {
      problems.push(`${page.url()} ${colorScheme} ${id}: ${nodes.map(({ target }) => target).join(", ")}`);
    }
  }
  if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
    problems.push(`${page.url()} scrolls sideways`);
  return problems;
}

test("no screen has an axe violation or scrolls sideways, in light or dark @release", async ({
  page,
  app,
}) => {
  test.setTimeout(400_000);
  const regular = await usedEverything(app, "Zanzibar", "+12025550143");
  await regular.say("I want to kill myself");
  const album = await app.ctx.db.album.findFirst();
  const message = (await regular.messages()).findLast(({ sender }) => sender === "user");
  const pages = (await allRoutes())
    .filter(({ isPage }) => isPage)
    .map(({ path }) => path.replace(":id", path.includes("albums") ? album.id : message.id));

  const consolePages = (await allRoutes())
    .filter(({ isPage, path }) => isPage && path.startsWith("/admin"))
    .map(({ path }) => path.replace(":id", regular.user.id));
  const atTheDoor = await operator(app);
  await atTheDoor.post("/admin/enter", { intent: "leave" });

  const visits = [
    [undefined, ["/", "/terms-of-service", "/terms-of-service?declined", "/login", "/signup", "/sandbox"]],
    [await member(app), ["/create-husband", "/import"]],
    [await spouse(app, { plan: null }), ["/payment", "/payment?plan=basic", "/chatbot", "/subscription"]],
    [await spouse(app, { user: { nickname: null } }), ["/chatbot", "/sms", "/mature"]],
    [await spouse(app, { user: { lock: "underage" } }), ["/chatbot"]],
    [atTheDoor, ["/admin/enter"]],
    [await operator(app), consolePages],
    [regular, [...pages, "/chatbot?mode=voice", "/search?q=sister", "/chatbot/messages/0"]],
  ];
  const problems = [];
  for (const [visitor, paths] of visits) {
    if (visitor) await signInAs(page, visitor);
    const seen = new Set();
    for (const path of paths) {
      await page.goto(path);
      if (!seen.has(page.url())) problems.push(...(await problemsOn(page)));
      seen.add(page.url());
    }
  }

  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("/chatbot");
  await page.locator("summary").click();
  problems.push(...(await problemsOn(page)));
  await page.goto("/settings/password");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByRole("alert")).toBeFocused();
  expect([...problems, ...(await problemsOn(page))]).toEqual([]);
});

test.describe("at 200% zoom", () => {
  test.use({ viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 });

  test("the whole journey works by keyboard alone", async ({ page }) => {
    async function tabTo(target) {
      await expect(target).toBeEnabled();
      for (let tabs = 0; tabs < 80; tabs++) {
        if (await target.evaluate((element) => element === document.activeElement))
          return expect(target).toBeInViewport();
        await page.keyboard.press("Tab");
      }
      throw new Error(`Tab never reached ${target}`);
    }
    const press = (name, role = "button") =>
      tabTo(page.getByRole(role, { name }).first()).then(() => page.keyboard.press("Enter"));
    async function type(fields) {
      for (const [name, text] of Object.entries(fields)) {
        await tabTo(page.locator(`main [name="${name}"], dialog [name="${name}"]`).first());
        await page.keyboard.type(text);
      }
    }

    await page.goto("/");
    await press("Enter");
    await type({ agree: " " });
    await press("I Accept");
    await press("Create Account", "link");
    await type({
      fullName: "Robin",
      email: "robin@example.com",
      password: PASSWORD,
      confirmPassword: PASSWORD,
    });
    await press("Create Account");
    await type(PROFILE);
    await press("Generate Image");
    await press("Preview Voice");
    await press("Meet Your Husband");
    await press("Talk to Your Husband Real Quick");
    await type({ nickname: "sunshine" });
    await press("Save Nickname");
    await expect(page.locator(".thread").getByText("Stand-in reply")).toBeVisible();
    await type({ message: "Good evening" });
    await press("Send");
    await expect(page.locator('[data-sender="husband"]').last()).toContainText("Good evening");
    await press("Divorce", "link");
    await type({ confirmation: "CONFIRM_DIVORCE" });
    await press("Yes, I'm Sure");
    await expect(page.getByText("Divorce completed successfully.")).toBeVisible();
  });
});
