import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { spouse } from "../support/people";

withAndWithoutScript(() => {
  test("a referral can be dialled, and no page asks another site for anything", async ({ page, app }) => {
    const origins = new Set<string>();
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    await signInAs(page, await spouse(app));
    await page.goto("/chatbot");
    await page.locator("[name=message]").fill("i dont want to wake up tomorrow");
    await page.getByRole("button", { name: "Send", exact: true }).click();
    await expect(page.locator("[data-sender=system] a[href='tel:988']")).toBeVisible();
    await expect(page.locator("[data-sender=husband]").last()).toContainText("Stand-in reply");
    await page.goto("/safety");
    await expect(page.getByRole("row", { name: "All referrals 1" })).toBeVisible();
    expect([...origins]).toEqual([app.url]);
  });

  test("a referral is put away without losing what was being typed", async ({ page, app }) => {
    const her = await spouse(app);
    await her.say("I want to kill myself");
    await signInAs(page, her);
    await page.goto("/chatbot");
    await page.locator("[name=message]").fill("I only meant");
    await page.getByRole("button", { name: "That's not what I meant" }).click();
    await expect(page.getByRole("link", { name: "988" })).toBeHidden();
    await expect(page.locator("[name=message]")).toHaveValue("I only meant");
    await page.getByText("Helpline note").click();
    await expect(page.getByRole("link", { name: "988" })).toBeVisible();
  });

  test("the age question takes the composer's place until it is answered", async ({ page, app }) => {
    await signInAs(page, await spouse(app));
    await page.goto("/chatbot");
    await page
      .locator("[name=message]")
      .fill("i got detention again and my mom took my phone till my homework is done");
    await page.getByRole("button", { name: "Send", exact: true }).click();
    await page.getByLabel("Your date of birth").fill("1085-03-27");
    await expect(page.locator("[name=message]")).toHaveCount(0);
    await page.getByRole("button", { name: "Continue" }).click();
    await expect(page.getByText("Please check the year of your birth")).toBeVisible();
    await page.getByLabel("Your date of birth").fill("1985-03-27");
    await page.getByRole("button", { name: "Continue" }).click();
    await expect(page.locator("[data-sender=husband]").last()).toContainText("Stand-in reply");
    await expect(page.locator("[name=message]")).toBeVisible();
  });

  test("NSFW content is turned on from the chat menu", async ({ page, app }) => {
    await signInAs(page, await spouse(app, { plan: "premium" }));
    await page.goto("/chatbot");
    await page.locator("summary", { hasText: "Menu" }).click();
    await page.getByRole("switch", { name: "NSFW Content" }).click();
    await page.getByLabel("Your date of birth").fill("1985-03-27");
    await page.getByRole("button", { name: "Turn on" }).click();
    await expect(page.getByText("NSFW content is on.")).toBeVisible();
  });
});

test("both pages are accessible, in light and dark", async ({ page, app }) => {
  await signInAs(page, await spouse(app, { plan: "premium" }));
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    for (const path of ["/safety", "/mature"]) {
      await page.goto(path);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    }
  }
});
