import { expect } from "@playwright/test";
import { signInAs, test } from "../support/browser";
import { fillInProfile } from "../support/journey";
import { member, PROFILE } from "../support/people";

test.describe("JavaScript off", () => {
  test.use({ javaScriptEnabled: false });

  test("a forgotten password is reset through the emailed link", async ({ page, app }) => {
    const { user } = await member(app);
    await page.goto("/login");
    await page.getByRole("link", { name: "Forgot Password?" }).click();
    await page.getByLabel("Email").fill(user.email.toUpperCase());
    await page.getByRole("button", { name: "Send Reset Link" }).click();
    await expect(page.getByText("Password reset link has been sent to your email")).toBeVisible();

    await app.settled();
    await page.goto("/sandbox");
    await page.getByRole("link", { name: "/auth/callback" }).click();
    await page.getByLabel("New Password", { exact: true }).fill("a brand new one");
    await page.getByLabel("Confirm New Password").fill("a brand new one");
    await page.getByRole("button", { name: "Save new password" }).click();

    await page.getByRole("button", { name: "Or logout and login as different user" }).click();
    await page.getByLabel("Email").fill(user.email);
    await page.getByLabel("Password").fill("a brand new one");
    await page.getByRole("button", { name: "Login" }).click();
    await expect(page).toHaveURL("/create-husband");
  });
});

test("with script, buttons wait until they can work, and the draft saves itself", async ({ page, app }) => {
  await page.goto("/terms-of-service");
  await expect(page.getByRole("button", { name: "I Accept" })).toBeDisabled();

  await signInAs(page, await member(app));
  await page.goto("/create-husband");
  await expect(page.getByRole("button", { name: "Generate Image" })).toBeDisabled();
  await page.getByLabel("Age").fill("17");
  await expect(page.getByText("Age must be 18 or older")).toBeVisible();
  await fillInProfile(page);
  await expect(page.getByText(`${PROFILE.biography.length}/50 characters minimum`)).toBeVisible();
  await expect(page.getByRole("button", { name: "Generate Image" })).toBeEnabled();
  await expect(page.getByRole("button", { name: "Meet Your Husband" })).toBeDisabled();

  await expect.poll(async () => (await app.ctx.db.draft.findFirst())?.fields).toContain(PROFILE.tone);
  await page.goto("/create-husband");
  await expect(page.getByText("Progress Restored")).toBeVisible();
  await expect(page.getByLabel("Biography")).toHaveValue(PROFILE.biography);
});

test("reading the terms, or asking for a new password, keeps what was typed", async ({ page, context }) => {
  await page.goto("/signup");
  await page.getByLabel("Email").fill("robin@example.com");
  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "terms", exact: true }).click();
  await expect(await opened).toHaveURL("/terms");
  await expect(page.getByLabel("Email")).toHaveValue("robin@example.com");

  await page.goto("/login");
  await page.getByLabel("Email").fill("robin@example.com");
  await page.getByRole("link", { name: "Forgot Password?" }).click();
  await expect(page).toHaveURL("/forgot-password");
  await expect(page.getByLabel("Email")).toHaveValue("robin@example.com");
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});
