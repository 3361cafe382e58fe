import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { startChatSandbox } from "~/sandbox/chat";
import { startElevenLabsSandbox } from "~/sandbox/elevenlabs";
import { startImagesSandbox } from "~/sandbox/images";
import { connectChat } from "~/services/chat/connect";
import { connectImages } from "~/services/images/connect";
import { connectSpeech } from "~/services/speech/connect";
import { modeOf, settingsFrom } from "../keys";

function check(provider, title, startSandbox, run) {
  test.skipIf(modeOf(provider) === "skipped")(`${provider}: ${title}`, async ({ signal }) => {
    const sandbox = modeOf(provider) === "real" ? undefined : await startSandbox();
    onTestFinished(() => sandbox?.close());
    await run(settingsFrom(sandbox?.env ?? process.env), signal);
  });
}

check("Chat", "one reply", startChatSandbox, async (settings, signal) => {
  const chat = connectChat(settings);
  expect(await chat.check()).toEqual([]);
  const turns = [{ role: "user", text: "Good evening. How was your day?" }];
  let reply = "";
  for await (const piece of chat.stream({
    system: "You are Theo, an architect.",
    turns,
    maxTokens: 200,
    temperature: 0.7,
    signal,
  }))
    reply += piece;
  expect(reply).toMatch(/\p{L}+ \p{L}+/u);
});

check("Speech", "one spoken sentence", startElevenLabsSandbox, async (settings, signal) => {
  const speech = connectSpeech(settings);
  onTestFinished(() => speech.close());
  const [voiceId] = await speech.availableVoices();
  const { seconds } = await speech.speak({ text: "I planted roses in the garden today.", voiceId, signal });
  expect(seconds).toBeGreaterThan(0.5);
  expect(seconds).toBeLessThan(10);
});

check(
  "Pictures",
  "one picture",
  () => startImagesSandbox("bfl"),
  async (settings, signal) => {
    const prompt = "A photograph of a man of forty, watering roses in a garden.";
    const { width, height } = await sharp(
      await connectImages(settings).generate({ prompt, seed: 1, signal }),
    ).metadata();
    expect(height).toBeGreaterThanOrEqual(width);
  },
);
