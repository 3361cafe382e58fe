import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { streamReply } from "~/domain/replies/stream-reply";
import { screen } from "~/domain/replies/wording/screen";
import { type ChatSandbox, startChatSandbox } from "~/sandbox/chat";
import { connectChat } from "~/services/chat/connect";
import { isSmall } from "~/services/chat/model-size";
import { connectModeration } from "~/services/moderation/connect";
import { ask, settingsFrom, whole } from "./support";

let sandbox: ChatSandbox;
beforeEach(async () => {
  sandbox = await startChatSandbox();
});
afterEach(() => sandbox.close());

const connect = (more = {}) => connectChat(settingsFrom({ ...sandbox.env, ...more }));
const complaint = (message, status = 400) => ({ status, body: { error: { message } } });
const tooMany = (seconds) => ({ status: 429, headers: { "retry-after": seconds }, body: {} });

test("a server that takes no max_tokens, temperature or system role is found out once", async () => {
  sandbox.answerWith(({ max_tokens, temperature, messages }) => {
    if (max_tokens)
      return complaint("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    if (temperature !== undefined) return complaint("'temperature' does not support 0 with this model.");
    return messages[0].role === "system" ? complaint("System role not supported", 500) : "Hello.";
  });
  const chat = connect();
  expect([await whole(chat.stream(ask("Hi"))), await whole(chat.stream(ask("Hi")))]).toEqual([
    "Hello.",
    "Hello.",
  ]);
  expect(sandbox.requests).toHaveLength(5);
  expect(sandbox.requests.at(-1)).toMatchObject({
    max_completion_tokens: 16,
    messages: [{ role: "user", content: "Answer briefly.\n\nHi" }],
  });
});

test("a change that did not help is not remembered", async () => {
  const chat = connect();
  sandbox.answerWith(() => complaint("Cannot read: I have a temperature"));
  await expect(whole(chat.stream(ask("I have a temperature")))).rejects.toMatchObject({ reason: "invalid" });
  sandbox.answerWith(() => "Hello.");
  await whole(chat.stream(ask("Hi")));
  expect(sandbox.requests.at(-1)).toHaveProperty("temperature");
});

const THOUGHTS = [
  { reasoning: "Hm" },
  { reasoning_content: "Hm" },
  { content: [{ type: "thinking", thinking: [] }] },
  {},
];

test.each(THOUGHTS)("reasoning as %j that uses up the limit is switched off", async (delta) => {
  sandbox.answerWith(({ reasoning_effort }) =>
    reasoning_effort === "none" ? "Hello." : [{ delta }, { finish_reason: "length" }],
  );
  const chat = connect();
  expect([await whole(chat.stream(ask("Hi"))), await whole(chat.stream(ask("Hi")))]).toEqual([
    "Hello.",
    "Hello.",
  ]);
  expect(sandbox.requests).toHaveLength(3);
});

test("reasoning that cannot be switched off is given the room that the context has", async () => {
  sandbox.answerWith(({ reasoning_effort, max_tokens }) => {
    if (reasoning_effort) return complaint('think value "none" is not supported for this model');
    if (max_tokens > 1500) return complaint("This model's maximum context length is 4096 tokens.");
    return [{ delta: { reasoning: "Hm" } }, max_tokens > 500 ? "Hello." : { finish_reason: "length" }];
  });
  expect(await whole(connect().stream(ask("Hi")))).toBe("Hello.");
});

test("a small model that is named for reasoning is not stopped, or shown, in mid-thought", async () => {
  sandbox.answerWith(() => "They said hello. I should be brief. Very brief.</think>Quiet day.");
  const wordsOnly = { embed: () => Promise.reject(new Error("down")), close() {} };
  const rules = {
    name: "Theo",
    nickname: "love",
    screen: screen(wordsOnly, { mature: false }),
    mostSentences: 2,
  };
  const shown = [];
  const reply = await streamReply(connect({ CHAT_MODEL: "sandbox-r1:1.5b" }), ask("Hi"), rules, (text) =>
    shown.push(text),
  );
  expect(reply).toBe("Quiet day.");
  expect(shown.join()).not.toContain("hello");
});

test("a crowd that is told to wait is answered in full, without asking over and over", async () => {
  let open = false;
  sandbox.answerWith(() => (open ? "Hello." : tooMany("0.2")));
  const chat = connect();
  const replies = Promise.all(Array.from({ length: 20 }, () => whole(chat.stream(ask("Hi")))));
  await expect.poll(() => sandbox.requests.length).toBeGreaterThanOrEqual(20);
  open = true;
  expect(await replies).toEqual(Array(20).fill("Hello."));
  expect(sandbox.requests.length).toBeLessThan(60);
});

test("a long wait asked of Mistral's chat binds its moderation too, and both fail at once", async () => {
  const settings = settingsFrom(sandbox.mistralEnv);
  sandbox.answerWith(() => tooMany(new Date(Date.now() + 3_600_000).toUTCString()));
  await expect(whole(connectChat(settings).stream(ask("Hi")))).rejects.toMatchObject({
    reason: "unavailable",
  });
  await expect(connectModeration(settings).classify("Hi")).rejects.toMatchObject({ reason: "unavailable" });
  expect(sandbox.requests).toHaveLength(1);
});

test("a request that is given up while it waits is never sent", async () => {
  sandbox.answerWith(() => tooMany("30"));
  const caller = new AbortController();
  const reply = whole(connect().stream(ask("Hi", { signal: caller.signal })));
  await expect.poll(() => sandbox.requests).toHaveLength(1);
  caller.abort(new Error("enough"));
  await expect(reply).rejects.toThrow("enough");
  expect(sandbox.requests).toHaveLength(1);
});

test.each([
  ...[
    "llama3.2:1b",
    "llama3.2",
    "qwen2.5:0.5b",
    "gemma3n:e2b",
    "gemma3:270m",
    "HuggingFaceTB/SmolLM3-3B",
    "phi4-mini",
    "stablelm-2-1_6b",
  ].map((name) => [name, true]),
  ...[
    "mistral-small-latest",
    "gpt-4o-mini",
    "llama3.1:8b",
    "Qwen3-30B-A3B",
    "mixtral:8x7b",
    "Qwen2.5-14B-Instruct-1M",
    "Llama-3_8B-4bit",
  ].map((name) => [name, false]),
])("%s behind a server is small: %s", (CHAT_MODEL, small) =>
  expect(connect({ CHAT_MODEL }).small).toBe(small),
);

test("a GGUF file is judged by its name, or else by its size", () => {
  const folder = mkdtempSync(join(tmpdir(), "dearly-test-"));
  const path = join(folder, "model.gguf");
  writeFileSync(path, "");
  expect(isSmall(path, 4096, true)).toBe(true);
  truncateSync(path, 5e9);
  expect(isSmall(path, 4096, true)).toBe(false);
  rmSync(folder, { recursive: true });
  const chat = connectChat(settingsFrom({ EMBEDDED_CHAT_MODEL: "hf:someone/Nemo-12B-GGUF/Q4_K_M.gguf" }));
  expect([chat.small, typeof chat.warm]).toEqual([false, "function"]);
  chat.close();
});

test("a short context makes a model small, and the setting has the last word", () => {
  expect(connect({ CHAT_CONTEXT_TOKENS: "2048" })).toMatchObject({ small: true });
  expect(connect({ CHAT_MODEL_SIZE: "small" }).small).toBe(true);
  expect(connect({ CHAT_MODEL_SIZE: "small" }).warm).toBeUndefined();
  expect(connect({ CHAT_MODEL: "llama3.2:1b", CHAT_MODEL_SIZE: "large" }).small).toBe(false);
});
