import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { PASSWORD, PROFILE } from "../support/people";
import { heldReply } from "../support/replies";
import { startHostedApp } from "../voice/voice-rig";
import { openBrowser } from "./support/webdriver";

const TYPED = ["name", "occupation", "biography", "hobbies", "age"];
const ADDRESS = { address: "12 Harbour Lane", city: "Portland", state: "ME", zipCode: "04101" };

function person(browser, title) {
  const { run, click, type } = browser;
  const shows = (script) => expect.poll(() => run(`return ${script}`));
  return {
    shows,
    sees: (text) => shows("document.body.innerText").toContain(text),
    press: (label) =>
      click(
        `//*[self::button or self::a][normalize-space()="${label}" or @aria-label="${label}"][not(@disabled)]`,
      ),
    async fill(fields) {
      for (const [name, text] of Object.entries(fields)) await type(name, text);
    },
    async photograph(step) {
      mkdirSync("test-results/browsers", { recursive: true });
      writeFileSync(`test-results/browsers/${title}-${step}.png`, await browser.screenshot());
    },
  };
}

describe.each(["Firefox", "WebKit"])("in %s", (engine) => {
  test.each([true, false])("the main journey works, with script: %s", async (script) => {
    const app = await startHostedApp();
    onTestFinished(() => app.close());
    const browser = await openBrowser(engine, script);
    onTestFinished(() => browser.close());
    const { shows, sees, press, fill, photograph } = person(
      browser,
      `${engine}-${script ? "script" : "plain"}`,
    );
    const hydrated = (selector) => shows(`Boolean(document.querySelector('${selector}'))`).toBe(script);

    await browser.open(app.url);
    await press("Enter");
    await browser.click('//input[@type="checkbox"]');
    await browser.click('//button[contains(., "I Accept")]');
    await press("Create Account");
    await fill({
      fullName: "Robin Example",
      email: "robin@example.com",
      password: PASSWORD,
      confirmPassword: PASSWORD,
    });
    await press("Create Account");

    await sees("Create Your Perfect Husband");
    await hydrated("[value=portrait]:disabled");
    for (const [name, value] of Object.entries(PROFILE)) {
      if (TYPED.includes(name)) await fill({ [name]: value });
      else await browser.click(`//select[@name="${name}"]/option[@value="${value}"]`);
    }
    await press("Generate Image");
    await sees("Image Generated");
    await press("Preview Voice");
    await shows("document.querySelectorAll('audio').length").toBe(1);
    await press("Meet Your Husband");

    await browser.click('//form[contains(., "Premium Plan")]//button');
    await fill(ADDRESS);
    await photograph("checkout");
    await browser.click('//input[@type="checkbox"]');
    await press("Complete Purchase");
    await press("Pay");
    await sees("Payment Successful!");
    await press("Go to your conversation");
    await fill({ nickname: "sunshine" });
    await press("Save Nickname");
    await shows("document.querySelector('[data-sender=husband]:not(.pending)').innerText").toContain(
      "sunshine",
    );
    await app.settled();

    await hydrated(".send:disabled");
    const reply = heldReply(app, "What a fine view that is. I was just ", "thinking of you.");
    const photo = join(app.env.DATA_DIR, "view.jpg");
    await sharp({ create: { width: 300, height: 200, channels: 3, background: "teal" } }).toFile(photo);
    await fill({ message: "The view from here", image: photo });
    await press("Send");
    const writing = script ? "document" : "document.querySelector('iframe').contentDocument";
    await shows(`${writing}.body.innerText`).toContain("What a fine view that is.");
    reply.release();
    await sees("I was just thinking of you.");
    await shows("document.querySelector('[data-sender=user] img').naturalWidth").toBe(300);
    await shows("document.querySelectorAll('.pending').length").toBe(0);

    await browser.click('(//button[@aria-label="Listen"])[last()]');
    if (script) await press("Play: His voice");
    await shows("document.querySelector('audio').played.length").toBe(1);
    await shows("document.querySelector('audio').played.end(0)").toBeGreaterThan(0.5);
    await photograph("chat");

    await press("Divorce");
    await fill({ confirmation: "CONFIRM_DIVORCE" });
    await press("Yes, I'm Sure");
    await sees("Divorce completed successfully.");
    await app.settled();
    expect(await app.ctx.db.message.count()).toBe(0);
  });
});
