import { afterEach, beforeEach, expect, test } from "vitest";
import { startElevenLabsSandbox } from "~/sandbox/elevenlabs";
import { decodeRecording } from "~/services/embedded/speech/decode";
import { elevenLabsSpeech } from "~/services/speech/elevenlabs";
import { AI_MARKER } from "~/services/speech/mp3";
import type { Speech } from "~/services/speech/speech";
import { fixture, noise, wav } from "./speech-rig";

let sandbox: Awaited<ReturnType<typeof startElevenLabsSandbox>>;
let speech: Speech;

const connect = (apiKey = sandbox.env.ELEVENLABS_API_KEY) =>
  elevenLabsSpeech({ url: sandbox.env.ELEVENLABS_API_URL, apiKey, model: "eleven_flash_v2_5" });

beforeEach(async () => {
  sandbox = await startElevenLabsSandbox();
  speech = connect();
});
afterEach(async () => {
  speech.close();
  await sandbox.close();
});

test("speaks in the account's voice of the same name", async () => {
  const { bytes, seconds } = await speech.speak({ text: "x".repeat(30), voiceId: "hugo" });
  expect(sandbox.account.spoken).toEqual([{ voice: "Hugo", text: "x".repeat(30) }]);
  expect(seconds).toBeCloseTo(2, 1);
  expect(Buffer.from(bytes).includes(AI_MARKER)).toBe(true);
  expect(await speech.check()).toEqual([]);
});

test("maps voices from every page, and names those that are missing", async () => {
  const { voices } = sandbox.account;
  voices.clear();
  for (let index = 0; index < 230; index++) voices.set(`other${index}`, `Narrator ${index}`);
  voices.set("a", " HUGO - warm and witty").set("b", "casual_deep_flirty").set("c", "Theodore");
  expect(await speech.availableVoices()).toEqual(["hugo", "dante"]);
  await expect(speech.speak({ text: "Hi", voiceId: "theo" })).rejects.toMatchObject({
    code: "voice_not_found",
  });
  const [problem] = await speech.check();
  expect(problem).toMatch(/lacks 28 of the 30.*Theo \(smooth/);
  expect(problem).not.toContain("Hugo");
});

test("notices a voice that was removed from the account", async () => {
  await speech.warm();
  sandbox.account.voices.clear();
  await expect(speech.speak({ text: "Hi", voiceId: "theo" })).rejects.toMatchObject({
    code: "voice_not_found",
  });
  expect(await speech.availableVoices()).toEqual([]);
});

test("transcribes our own copy of a recording, and sends no silence", async () => {
  const { text, mp3 } = await speech.transcribe(fixture("roses.m4a"));
  expect(text).toBe("Hello, love.");
  expect((await speech.transcribe(wav(noise(2, 0.01)))).text).toBe("");
  expect(sandbox.account.recordings).toHaveLength(1);
  const original = await decodeRecording(fixture("roses.m4a"));
  const sent = await decodeRecording(sandbox.account.recordings[0]);
  expect(sandbox.account.recordings[0]).toHaveLength(44 + 2 * original.length);
  expect(original.every((sample, at) => Math.abs(sample - sent[at]) < 0.001)).toBe(true);
  expect((await decodeRecording(await mp3)).length / original.length).toBeCloseTo(1, 0);
});

test("designs a voice, speaks in it and deletes it, twice over", async () => {
  const voiceId = await speech.designVoice("Low and warm, like late-night radio");
  await speech.speak({ text: "Hi", voiceId });
  expect(sandbox.account.spoken[0]?.voice).toMatch(/^custom-/);
  await speech.deleteVoice(voiceId);
  await speech.deleteVoice(voiceId);
  await speech.deleteVoice("hugo");
  expect(sandbox.account.voices.size).toBe(30);
});

test.each([
  [400, "quota_exceeded", "key"],
  [403, "blocked_generation", "refused"],
  [200, "not_audio", "invalid"],
])("a %i %s is '%s'", async (http, status, reason) => {
  await speech.availableVoices();
  sandbox.account.faults.push({ http, status });
  await expect(speech.speak({ text: "Hi", voiceId: "hugo" })).rejects.toMatchObject({ reason });
});

test("a 429 is waited out, until it is plain that nobody gets through", async () => {
  await speech.availableVoices();
  const busy = { http: 429, status: "too_many_concurrent_requests" };
  sandbox.account.faults.push(busy);
  expect((await speech.speak({ text: "Hi", voiceId: "hugo" })).seconds).toBeGreaterThan(0);
  sandbox.account.faults.push(...Array(4).fill(busy));
  await expect(speech.speak({ text: "Hi", voiceId: "hugo" })).rejects.toMatchObject({
    reason: "unavailable",
  });
});

test("the check names a wrong key", async () => {
  expect(await connect("wrong").check()).toEqual([expect.stringContaining("refuses ELEVENLABS_API_KEY")]);
});
