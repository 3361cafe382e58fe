import { expect } from "@playwright/test";
import { signInAs, test, withAndWithoutScript } from "../support/browser";
import { spouse } from "../support/people";
import { heldReply } from "../support/replies";

test.use({ settings: { FLY_APP_NAME: "dearly" } });

withAndWithoutScript((hasScript) => {
  test("a stream that opts out of Fly's compression still shows his words as they come", async ({
    page,
    app,
  }) => {
    const visitor = await spouse(app);
    const reply = heldReply(app, "I was just ", "thinking of you.");
    await visitor.post("/chatbot", { message: "I am home" });
    await signInAs(page, visitor);
    const stream = page.waitForResponse(hasScript ? /\/chatbot\/events/ : /\/chatbot\/reply\/\d+$/);
    await page.goto("/chatbot", { waitUntil: "commit" });
    expect(await (await stream).headerValue("Content-Encoding")).toBe("none");
    await expect((hasScript ? page : page.frameLocator("iframe")).getByText("I was just")).toBeVisible();
    reply.release();
    await expect(page.locator('[data-sender="husband"]')).toContainText("thinking of you.");
  });
});
