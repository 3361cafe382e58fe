import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { spendSeconds } from "~/domain/voice/minutes";
import { test as base, signInAs } from "../support/browser";
import { spouse } from "../support/people";
import { withFakeMicrophone } from "../voice/fake-microphone";
import { fixture, oneThreadSpeech, wordsOf } from "../voice/speech-rig";
import { secondsSpent, startHostedApp, upload } from "../voice/voice-rig";

const test = base.extend({
  app: async ({ settings }, use) => {
    const app = await startHostedApp(settings);
    app.chat.answerWith(() => "How lovely.");
    await use(app);
    await app.close();
  },
  robin: [
    async ({ app, page }, use) => {
      const robin = await spouse(app, { plan: "basic" });
      await signInAs(page, robin);
      await use(robin);
    },
    { auto: true },
  ],
});

test.use({ launchOptions: withFakeMicrophone(3), permissions: ["microphone"] });

const from = (page, sender: string) => page.locator(`[data-sender="${sender}"]`);
const button = (page, name: string) => page.getByRole("button", { name, exact: true });

/** Notes each sentence that the page starts and cuts short, and each microphone that it opens. */
const watchSound = (page) =>
  page.addInitScript(() => {
    Object.assign(window, { sounds: [], tracks: [] });
    for (const name of ["start", "stop"]) {
      const original = AudioBufferSourceNode.prototype[name];
      AudioBufferSourceNode.prototype[name] = function () {
        window.sounds.push(name);
        original.call(this);
      };
    }
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (constraints) => {
      const stream = await open(constraints);
      window.tracks.push(...stream.getTracks());
      return stream;
    };
  });
const sounds = (page) => () => page.evaluate(() => window.sounds);
const microphones = (page) => () => page.evaluate(() => window.tracks.map((track) => track.readyState));

async function expectAccessible(page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

/** The stand-in hears nothing, so the real model checks what the browser sent it. */
async function expectRoses(recordings: Uint8Array[]) {
  const speech = oneThreadSpeech();
  try {
    for (const recording of recordings) {
      // The opening "I" is left out: on a busy machine, the recorder can start too late for it.
      expect(wordsOf((await speech.transcribe(recording)).text)).toContain(
        "planted roses in the garden today",
      );
    }
  } finally {
    speech.close();
  }
}

test("a recording can be cancelled, or sent and answered aloud", async ({ page, app }) => {
  await watchSound(page);
  await page.goto("/chatbot?mode=voice");
  await button(page, "Record").click();
  await expectAccessible(page);
  await button(page, "Cancel").click();
  await expect.poll(microphones(page)).toEqual(["ended"]);

  await button(page, "Record").click();
  await page.waitForFunction(() => document.querySelector(".recorder [role=timer]")?.textContent >= "0:04");
  await button(page, "Send").click();
  await expect(from(page, "user")).toHaveText([/Hello, love\./]);
  await expect(from(page, "husband").locator("audio")).toBeAttached();
  await expect.poll(sounds(page)).toEqual(["start"]);
  await expect(page.getByText(/14:5\d of voice left today/)).toBeVisible();
  expect(app.account.recordings).toHaveLength(1);
  await expectRoses(app.account.recordings);
});

test("a call takes two turns, and talking over him stops him", async ({ page, app }) => {
  app.account.transcripts = ["First turn.", "Second turn.", ""];
  const counting = Array.from({ length: 60 }, (_, number) => `sheep ${number}`).join(" and ");
  const answers = [`I counted ${counting}.`, "I am listening."];
  app.chat.answerWith(() => answers.shift());
  await watchSound(page);
  const scripts: string[] = [];
  page.on("request", (request) => scripts.push(request.url()));
  await page.goto("/chatbot?mode=voice");
  await expect(button(page, "Call")).toBeVisible();
  expect(scripts.join()).not.toContain("/call-");

  await button(page, "Call").click();
  await expect(from(page, "user")).toHaveText([/First turn/, /Second turn/]);
  await expect(from(page, "husband").last()).toContainText("I am listening.");
  await expect.poll(async () => (await sounds(page)()).join(" ")).toMatch(/^start stop start/);
  await button(page, "Mute").click();
  await expect(page.getByText("You are muted")).toBeVisible();
  await expectAccessible(page);
  await button(page, "End call").click();
  await expect.poll(microphones(page)).toEqual(["ended"]);
  await expectRoses(app.account.recordings.slice(1, 2));
});

test("hanging up sends the last words, and he stays silent", async ({ page, app }) => {
  await watchSound(page);
  await page.goto("/chatbot?mode=voice");
  await button(page, "Call").click();
  await page.waitForFunction(() => document.querySelector(".call")?.dataset.state === "talking");
  await page.waitForTimeout(800);
  await button(page, "End call").click();
  await expect(from(page, "user").first()).toContainText("Hello, love.");
  await expect(from(page, "husband").last()).toContainText("0:01");
  await app.settled();
  expect(await sounds(page)()).toEqual([]);
});

test("a call says aloud that a reply failed, and that the minutes have ended", async ({
  page,
  app,
  robin,
}) => {
  await page.addInitScript(() => {
    window.announced = [];
    navigator.audioSession = {};
    speechSynthesis.speak = (utterance) => {
      window.announced.push(utterance.text);
      utterance.onend?.();
    };
  });
  const announced = () => page.evaluate(() => window.announced.join(" "));
  app.chat.answerWith(() => ({ status: 500, body: {} }));
  await page.goto("/chatbot?mode=voice");
  await button(page, "Call").click();
  await expect.poll(announced).toMatch(/sorry/i);
  expect(await page.evaluate(() => navigator.audioSession.type)).toBe("play-and-record");
  await app.ctx.db.$transaction((tx) => spendSeconds(tx, robin.user, 9999, "the rest", app.clock.now()));
  await expect.poll(announced).toContain("voice minutes");
  await expect.poll(() => page.evaluate(() => navigator.audioSession.type)).toBe("playback");
});

test("after a reload, Retry sends a kept recording and Regenerate is heard", async ({ page, app, robin }) => {
  app.account.faults = Array(10).fill({ http: 503, status: "busy" });
  await upload(robin);
  app.account.faults = [];
  await watchSound(page);
  for (const press of ["Retry the recording", "Regenerate"]) {
    const listening = page.waitForResponse(/voice\/events/);
    await page.goto("/chatbot?mode=voice");
    await listening;
    await button(page, press).click();
    await expect.poll(sounds(page)).toEqual(["start"]);
    await app.settled();
  }
});

test("what is said as a call drops is kept over a reload, and arrives once", async ({ page, app, robin }) => {
  await page.route(/\/voice\/call|\/chatbot\/actions/, (route) => route.abort());
  await page.goto("/chatbot?mode=voice");
  await button(page, "Call").click();
  await expect(page.getByText("The call dropped.")).toBeVisible();
  await expect(from(page, "user").first()).toContainText(/Voice message.*Not sent yet/);
  const kept = await from(page, "user").count();

  await page.unrouteAll();
  await page.reload();
  await expect(from(page, "user").locator("audio")).toHaveCount(kept);
  await expect(from(page, "user")).toHaveCount(kept);
  await app.settled();
  expect((await robin.messages()).filter(({ sender }) => sender === "user")).toHaveLength(kept);
});

test("a written message is spoken on request, and loads only when played", async ({ page, app, robin }) => {
  await robin.say("Hello");
  await watchSound(page);
  await page.goto("/chatbot");
  await expect(button(page, "Send")).toBeDisabled();
  await button(page, "Listen").click();
  await expect.poll(sounds(page)).toEqual(["start"]);
  const player = from(page, "husband").locator("audio");
  await expect(from(page, "husband")).toContainText("0:01");
  expect(await player.evaluate((audio) => audio.readyState)).toBe(0);
  await button(page, "Play: His voice").click();
  await expect.poll(() => player.evaluate((audio) => audio.ended && audio.duration)).toBeCloseTo(0.75, 1);

  await robin.say("Again");
  await page.goto(`/chatbot?around=${(await robin.messages())[0].id}`);
  await expect(button(page, "Play: His voice")).toBeVisible();
  for (const played of [["start"], ["start", "start"]]) {
    await button(page, "Listen").click();
    await expect.poll(sounds(page)).toEqual(played);
  }
  expect(await secondsSpent(app, robin)).toBe(2);
});

test("a refused microphone is explained, and a file still works", async ({ page, context }) => {
  await context.clearPermissions();
  await context.grantPermissions([]);
  await page.goto("/chatbot?mode=voice");
  await button(page, "Record").click();
  await expect(page.getByRole("alert")).toHaveText("Please enable microphone access to use voice chat.");
  await page
    .getByLabel("Choose a recording")
    .setInputFiles({ name: "memo.m4a", mimeType: "audio/x-m4a", buffer: fixture("roses.m4a") });
  await button(page, "Send").click();
  await expect(from(page, "husband")).toContainText("How lovely.");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("Listen and Regenerate keep half-typed text, and do not send it", async ({ page, app, robin }) => {
    await robin.say("Hello");
    await page.goto("/chatbot");
    const box = page.getByLabel("Message", { exact: true });
    await box.fill("I was abot to say");
    await button(page, "Listen").click();
    await expect(from(page, "husband").locator("audio[autoplay]")).toBeVisible();
    await expect(box).toHaveValue("I was abot to say");

    await box.fill("I was about to say\n<this>");
    await Promise.all([page.waitForEvent("load"), button(page, "Regenerate").click()]);
    await app.settled();
    await expect(box).toBeVisible();
    await expect(box).toHaveValue("I was about to say\n<this>");
    await expect(from(page, "user")).toHaveCount(1);

    await button(page, "Send").click();
    await expect(from(page, "user")).toHaveCount(2);
    await expect(box).toHaveValue("");
  });

  test("a voice message is answered aloud, and a written one can be heard", async ({ page, robin }) => {
    await robin.say("Hello");
    await page.goto("/chatbot?mode=voice");
    await page
      .getByLabel("Record or choose a voice message")
      .setInputFiles({ name: "memo.m4a", mimeType: "audio/x-m4a", buffer: fixture("roses.m4a") });
    await button(page, "Send").click();
    await expect(from(page, "user").last()).toContainText("Hello, love.");
    const address = await from(page, "husband").nth(1).locator("audio").getAttribute("src");
    expect((await page.request.get(address)).headers()["content-type"]).toBe("audio/mpeg");

    await button(page, "Listen").click();
    await expect(from(page, "husband").first().locator("audio[autoplay]")).toBeVisible();
    await expect(page).toHaveURL(/mode=voice/);
  });
});
