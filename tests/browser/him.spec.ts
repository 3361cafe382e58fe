import { expect } from "@playwright/test";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { member } from "../support/people";

withAndWithoutScript(() => {
  test("from a ready-made husband to steering his reply and editing his world", async ({ page, app }) => {
    const replies = ["Evening, you.", "A first thought.", "A second thought."];
    app.chat.answerWith(() => replies.shift());
    const press = (name, role = "button") => page.getByRole(role, { name }).click();
    const his = page.locator('[data-sender="husband"]').last();
    await signInAs(page, await member(app));

    await page.goto("/create-husband");
    await expect(page.locator(".ready-made img").first()).toHaveJSProperty("naturalWidth", 240);
    await page.getByLabel("How we met").fill("On a ferry");
    await press("Callum");
    await expect(page.getByLabel("Occupation")).toHaveValue("Country vet");
    await press("Meet Callum");
    await press("Talk to Your Husband Real Quick");
    await page.locator('[name="nickname"]').fill("pet");
    await press("Save Nickname");
    await expect(his).toContainText("Evening, you.");

    await page.locator('[name="message"]').fill("Say something");
    await press("Send");
    await expect(his).toContainText("A first thought.");
    await press("Regenerate");
    await expect(his).toContainText("A second thought.");
    await page.locator('[name="message"]').fill("Half a");
    await press("Previous version");
    await expect(his).toContainText("A first thought.");
    await expect(page.locator('[name="message"]')).toHaveValue("Half a");

    await press("Edit or rate", "link");
    await press("Good reply");
    await expect(page.getByRole("button", { name: "Good reply" })).toHaveAttribute("aria-pressed", "true");
    await page.getByText("Edit his words").click();
    await page.getByLabel("What he should have said").fill("A better thought.");
    await press("Save his reply");
    await expect(his).toContainText("A better thought.");

    await press("About Callum", "link");
    await expect(page.getByText("On a ferry")).toBeVisible();
    await page.getByText("Edit his world").click();
    await page.getByLabel("His people, places and projects").fill("I am teaching the llama to count.");
    await press("Save his world");
    await expect(page.getByRole("listitem").filter({ hasText: "the llama to count" })).toBeVisible();
  });
});
