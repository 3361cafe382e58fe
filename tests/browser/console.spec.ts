import { expect } from "@playwright/test";
import { appointOperator } from "~/domain/operations/console/operators";
import { codeFor } from "../console/operator";
import { signInAs, test } from "../support/browser";
import { member, PASSWORD, spouse } from "../support/people";

test.use({ javaScriptEnabled: false, viewport: { width: 360, height: 740 } });

test("an operator enters, downloads a table and grants days, on a phone without script", async ({
  page,
  app,
}) => {
  const [helper, robin] = [await member(app), await spouse(app)];
  const { key } = await appointOperator(app.ctx, { who: helper.user.email, operator: "root" });
  await signInAs(page, helper);
  await page.goto("/admin");
  await page.getByLabel("Your password").fill(PASSWORD);
  await page.getByLabel("One-time code").fill(codeFor(key, app.clock.now()));
  await page.getByRole("button", { name: "Enter" }).click();

  await page.getByRole("link", { name: "By week" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Active users as CSV" }).click();
  expect((await download).suggestedFilename()).toMatch(/^active-.*\.csv$/);

  await page.getByRole("link", { name: "Support" }).click();
  await page.getByLabel("Find an account").fill(` ${robin.user.email.toUpperCase()} `);
  await page.getByRole("button", { name: "Look up" }).click();
  await page.getByLabel("Days").fill("7");
  await page.getByRole("button", { name: "Grant" }).dblclick();
  await expect(page.getByText(`${robin.user.email} has `)).toBeVisible();

  await page.getByRole("link", { name: "Record" }).click();
  await expect(page.getByText("grant 7 days")).toHaveCount(1);
  await expect(page.getByRole("listitem").filter({ hasText: "grant 7 days" })).toContainText(
    helper.user.email,
  );
});
