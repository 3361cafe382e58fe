import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import sharp from "sharp";
import { startImagesSandbox } from "~/sandbox/images";
import { bytesOf } from "~/services/file-source";
import { held } from "../pictures/rig";
import { noise, sidewaysHeic } from "../pictures/samples";
import { test as base, signInAs, withAndWithoutScript } from "../support/browser";
import { spouse } from "../support/people";

const test = base.extend({
  images: async ({}, use) => {
    const images = await startImagesSandbox();
    await use(images);
    await images.close();
  },
  settings: ({ images }, use) => use(images.env),
});

async function expectAccessible(page, script) {
  if (script) expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

withAndWithoutScript((script) => {
  test("an album fills up by itself, and can be downloaded", async ({ app, images, page }) => {
    await signInAs(page, await spouse(app, { plan: "premium" }));
    const third = held();
    images.script.push("deliver", "deliver", third.outcome);
    await page.goto("/albums/new");
    await expect(page.getByLabel("Theme")).toHaveValue("our_story");
    await expectAccessible(page, script);
    await page.getByLabel("Theme").selectOption("Adventure");
    await page.getByRole("button", { name: "Generate Album" }).click();
    await expect(page.getByText("2 of 8 ready")).toBeVisible();
    third.release();
    await expect(page.getByRole("img", { name: /An AI picture of Theo/ })).toHaveCount(8);
    await expectAccessible(page, script);

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download all" }).click();
    expect((await download).suggestedFilename()).toBe("adventure.zip");
    await page.getByRole("link", { name: "Albums", exact: true }).click();
    await expect(page.getByRole("link", { name: /Adventure/ })).toBeVisible();
    await expectAccessible(page, script);
  });

  test("a single picture arrives in the chat", async ({ app, page }) => {
    await signInAs(page, await spouse(app, { plan: "premium" }));
    await page.goto("/albums/picture");
    await page.getByLabel("What is he doing?").fill("making pancakes");
    await page.getByRole("button", { name: "Ask for a Picture" }).click();
    if (!script) {
      await expect(page.getByRole("img", { name: "An AI picture of Theo" })).toBeVisible();
      await page.getByRole("link", { name: "Back to chat" }).click();
    }
    await expect(page.locator('[data-sender="husband"] img')).toHaveJSProperty("naturalWidth", 128);
  });

  test("a picture asked for in the chat arrives, and opens on a page that keeps the place", async ({
    app,
    images,
    page,
  }) => {
    const robin = await spouse(app, { plan: "premium" });
    await signInAs(page, robin);
    const picture = held();
    images.script.push(picture.outcome);
    app.chat.answerWith(() => "Here I am.");
    await robin.post("/chatbot", { message: "Can you send me a selfie on the boat?" });
    await expect.poll(async () => (await robin.get("/chatbot")).text).toContain("Here I am.");
    await page.goto("/chatbot");
    await expect(page.getByText("is on its way")).toBeVisible();
    picture.release();
    const shown = page.getByAltText("An AI-generated picture of him");
    await expect(shown).toBeVisible();

    const later = {
      companionId: robin.companion.id,
      sender: "user",
      content: "And then",
      createdAt: app.clock.now(),
    };
    await app.ctx.db.message.createMany({ data: Array(30).fill(later) });
    await page.goto("/chatbot");
    if (script) await expect(page.getByRole("button", { name: "Send", exact: true })).toBeDisabled();
    await shown.click();
    await expectAccessible(page, script);
    if (script) {
      await page.goBack();
      await expect(shown).toBeInViewport();
      await shown.click();
    }
    await page.getByRole("link", { name: "Close" }).click();
    await expect(shown).toBeInViewport();
  });

  test("an iPhone's photo is sent without text", async ({ app, page }) => {
    await signInAs(page, await spouse(app));
    await page.goto("/chatbot");
    await page
      .getByLabel("Attach a photo")
      .setInputFiles({ name: "IMG_1.HEIC", mimeType: "image/heic", buffer: sidewaysHeic() });
    await page.getByRole("button", { name: "Send", exact: true }).click();
    await expect(page.locator('[data-sender="user"] img[src^="/media"]')).toHaveJSProperty(
      "naturalHeight",
      240,
    );
  });
});

test("the browser shrinks a large photo, and keeps it upright", async ({ app, page }) => {
  await signInAs(page, await spouse(app));
  const received = [];
  const { photos } = app.ctx.services;
  const { prepare } = photos;
  photos.prepare = async (file) => {
    received.push(await bytesOf(file));
    return prepare(file);
  };
  const buffer = await noise(2400, 1200).withMetadata({ orientation: 6 }).jpeg({ quality: 95 }).toBuffer();
  await page.goto("/chatbot");
  await expect(page.getByRole("button", { name: "Send", exact: true })).toBeDisabled();
  await page.getByLabel("Attach a photo").setInputFiles({ name: "big.jpg", mimeType: "image/jpeg", buffer });
  await page.getByRole("button", { name: "Send", exact: true }).click();
  await expect(page.locator('[data-sender="user"] img[src^="/media"]')).toHaveJSProperty(
    "naturalHeight",
    640,
  );
  expect(await sharp(received[0]).metadata()).toMatchObject({ width: 1024, height: 2048 });
});
