import { execFileSync } from "node:child_process";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { connectChat, fetchChatModel } from "~/services/chat/connect";
import { embeddedChat } from "~/services/chat/embedded";
import { findGguf } from "~/services/embedded/chat/gguf-file";
import { MODELS_DIR } from "../support/models";
import { ask, SMALL_MODEL, settingsFrom, whole } from "./support";

const settings = settingsFrom({
  EMBEDDED_CHAT_MODEL: SMALL_MODEL,
  EMBEDDED_CHAT_THREADS: "1",
  CHAT_CONTEXT_TOKENS: "512",
});
await fetchChatModel(settings);
const chat = connectChat(settings);
afterAll(() => chat.close());

const capitalOf = (country: string) => ask(`What is the capital of ${country}?`, { maxTokens: 10 });
const STORY = ask("Tell me a very long story about a dragon.", { system: "", maxTokens: 400 });

/** Signals the newest model process that this test file started. */
function signalModel(signal: NodeJS.Signals) {
  const pid = execFileSync("pgrep", ["-n", "-P", `${process.pid}`, "-f", "children/chat.js"]);
  process.kill(Number(String(pid)), signal);
}

async function begin(reply: AsyncIterable<string>): Promise<AsyncIterable<string>> {
  const pieces = reply[Symbol.asyncIterator]();
  await pieces.next();
  return { [Symbol.asyncIterator]: () => pieces };
}

test("says when it ran into the limit", async () => {
  let cutOff = false;
  await whole(chat.stream({ ...STORY, maxTokens: 4, onCutOff: () => (cutOff = true) }));
  expect(cutOff).toBe(true);
});

test("the converted model answers requests that arrive together, each with its own reply", async () => {
  expect([chat.small, await chat.isReady(), await chat.check()]).toEqual([true, true, []]);
  chat.warm({ system: "Be kind. ".repeat(100), turns: [] });
  const replies = await Promise.all(
    ["France", "Italy"].map((country) => whole(chat.stream(capitalOf(country)))),
  );
  expect(replies).toEqual([expect.stringContaining("Paris"), expect.stringContaining("Rome")]);
});

test("a prompt that leaves no room for the reply is an overflow", async () => {
  await expect(whole(chat.stream(ask("你好".repeat(400))))).rejects.toMatchObject({ reason: "overflow" });
  await expect(whole(chat.stream(ask("Hi", { maxTokens: 510 })))).rejects.toMatchObject({
    reason: "overflow",
  });
});

test("a reply stops background work", async () => {
  const background = await begin(chat.stream({ ...STORY, background: true }));
  expect(await whole(chat.stream(capitalOf("France")))).toContain("Paris");
  await expect(whole(background)).rejects.toMatchObject({ reason: "unavailable" });
});

test("a crash fails the reply being written, and not the one waiting", async () => {
  const story = await begin(chat.stream(STORY));
  const waiting = whole(chat.stream(capitalOf("Italy")));
  signalModel("SIGKILL");
  await expect(whole(story)).rejects.toMatchObject({ reason: "unavailable" });
  expect(await waiting).toContain("Rome");
  expect(await chat.isReady()).toBe(true);
});

test("a model given by its path loads, and is replaced when it hangs", async () => {
  const model = await findGguf(MODELS_DIR, SMALL_MODEL);
  const patience = { firstWordMs: 50_000, idleMs: 2_000 };
  const byPath = embeddedChat({ modelsDir: MODELS_DIR, model, threads: 1, contextTokens: 512, patience });
  onTestFinished(() => byPath.close());
  const story = await begin(byPath.stream(STORY));
  signalModel("SIGSTOP");
  await expect(whole(story)).rejects.toMatchObject({ reason: "timeout" });
  expect(await whole(byPath.stream({ ...STORY, maxTokens: 1 }))).toMatch(/\w/);
});

test("a missing model is not ready, and the message says what to set", async () => {
  const wrong = { ...settings, EMBEDDED_CHAT_MODEL: "missing.gguf" };
  await expect(fetchChatModel(wrong)).rejects.toThrow(/no file at .*missing\.gguf\. Set EMBEDDED_CHAT_MODEL/);
  const missing = connectChat(wrong);
  onTestFinished(() => missing.close());
  expect(await missing.isReady()).toBe(false);
  expect(await missing.check()).toEqual([expect.stringContaining("missing.gguf")]);
  await expect(whole(missing.stream(ask("Hi")))).rejects.toMatchObject({ reason: "unavailable" });
});
