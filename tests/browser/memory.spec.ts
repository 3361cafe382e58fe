import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { smallTalk } from "../memory/small-talk";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { spouse } from "../support/people";

test.use({ viewport: { width: 360, height: 740 } });

withAndWithoutScript((withScript) => {
  test("memories are seen, added, pinned, corrected and forgotten, and search jumps into the chat", async ({
    app,
    page,
  }) => {
    const robin = await spouse(app);
    app.chat.answerWith(() => "Tell me more.");
    await robin.say("My dog is called Biscuit");
    const rows = Array.from({ length: 80 }, (_, at) => ({
      ...smallTalk(at),
      companionId: robin.companion.id,
      createdAt: app.clock.now(),
    }));
    await app.ctx.db.message.createMany({ data: rows });
    await signInAs(page, robin);
    const fact = (text: string) => page.getByRole("listitem").filter({ hasText: text });
    const isSound = async () => {
      if (!withScript) return;
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    };

    await page.goto("/memories");
    await page.getByLabel("One fact a line").fill(`- Allergic to penicillin\n- ${"w".repeat(120)}`);
    await page.getByRole("button", { name: "Add" }).click();
    await expect(page.getByText("Added 2 memories.")).toBeVisible();
    await fact("penicillin").getByRole("button", { name: "Pin" }).click();
    await expect(page.locator("section", { hasText: "Pinned" })).toContainText("penicillin");
    await isSound();

    await fact("Biscuit").getByRole("link", { name: "Correct" }).click();
    const wording = page.getByLabel("What should he remember?");
    await expect(wording).toHaveValue("My dog is called Biscuit");
    await wording.fill("long ".repeat(70));
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("alert")).toContainText("at most 300 characters");
    await expect(wording).toHaveValue("long ".repeat(70));
    await wording.fill("My dog is called Bisque");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(fact("Bisque")).toContainText("Before: My dog is called Biscuit");

    await fact("Bisque").getByRole("link", { name: "Forget" }).click();
    await expect(page.getByRole("dialog")).toContainText("the message it came from, his reply to that");
    await page.getByRole("button", { name: "Forget" }).click();
    await expect(page.getByText("Forgotten.")).toBeVisible();
    await expect(fact("Bis")).toHaveCount(0);

    await page.getByRole("link", { name: "so can you" }).click();
    await page.getByLabel("Words to find").fill("bisc");
    await page.keyboard.press("Enter");
    await expect(page.locator("mark")).toHaveText("Biscuit");
    await isSound();
    await fact("Biscuit").getByRole("link").click();
    await expect(page.locator('[data-sender="user"]', { hasText: "Biscuit" })).toBeInViewport();
    await expect(page.locator('[data-sender="husband"]', { hasText: "Tell me more." })).toBeVisible();
  });

  test("what he remembered is folded under his answer, and a quote opens the chat at its place", async ({
    app,
    page,
  }) => {
    const robin = await spouse(app);
    app.chat.answerWith(() => "Poor you.");
    await robin.say("stuck in traffic for miles, worse than when I drove the ice cream van that summer");
    const rows = Array.from({ length: 80 }, (_, at) => ({
      ...smallTalk(at),
      companionId: robin.companion.id,
      createdAt: app.clock.now(),
    }));
    await app.ctx.db.message.createMany({ data: rows });
    app.chat.answerWith(() => "You drove an ice cream van, love.");
    await robin.say("what was my summer job?");
    await signInAs(page, robin);
    await page.goto("/chatbot");

    const quote = page.getByRole("link", { name: /ice cream van that summer/ });
    await expect(quote).toBeHidden();
    await page.getByText("What he remembered").click();
    await expect(quote).toBeVisible();
    if (withScript) expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await quote.click();
    await expect(page.locator('[data-sender="user"]', { hasText: "stuck in traffic" })).toBeInViewport();
  });
});
