import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { defaultModelsDir } from "~/platform/folders";
import { connectChat } from "~/services/chat/connect";
import { fetchGguf, findGguf } from "~/services/embedded/chat/gguf-file";
import { ask, assistant, SMALL_MODEL, settingsFrom, user, whole } from "../models/support";
import { MODELS_DIR } from "../support/models";
import { freePort } from "../support/ports";

function llamaServer(): string {
  if (!spawnSync("llama-server", ["--version"]).error) return "llama-server";
  const prefix = join(defaultModelsDir(), "../llama.cpp");
  const program = join(prefix, "bin/llama-server");
  if (existsSync(program)) return program;
  if (spawnSync("micromamba", ["--version"]).error) {
    throw new Error("This test needs llama.cpp's llama-server on PATH, or micromamba to install it.");
  }
  const build = process.platform === "linux" ? "llama.cpp=*=cpu*" : "llama.cpp";
  execFileSync("micromamba", ["create", "-y", "-p", prefix, "-c", "conda-forge", build], {
    stdio: "inherit",
  });
  return program;
}

await fetchGguf(MODELS_DIR, SMALL_MODEL);
const model = await findGguf(MODELS_DIR, SMALL_MODEL);
const url = `http://127.0.0.1:${await freePort()}`;
const options = ["--port", new URL(url).port, "--ctx-size", "512", "--parallel", "1", "--threads", "1"];
const server = spawn(llamaServer(), ["--model", model, "--api-key", "key", ...options], { stdio: "ignore" });
afterAll(() => void server.kill("SIGKILL"));

const connect = (key: string) =>
  connectChat(settingsFrom({ CHAT_BASE_URL: `${url}/v1`, CHAT_MODEL: "small", CHAT_API_KEY: key }));
const chat = connect("key");

beforeAll(async () => {
  while (server.exitCode === null && !(await connect("key").isReady())) {
    await new Promise((later) => setTimeout(later, 200));
  }
  expect(server.exitCode).toBeNull();
});

test("holds a conversation that starts with his greeting", async () => {
  const turns = [assistant("Hello, love.")];
  for (const [question, answer] of [
    ["What is the capital of France? 🥐", "Paris"],
    ["What is the capital of Italy?", "Rome"],
    ["What is the capital of Japan?", "Tokyo"],
  ] as const) {
    turns.push(user("Here is a question."), user(question));
    const reply = await whole(chat.stream(ask(turns, { maxTokens: 24 })));
    expect(reply).toContain(answer);
    turns.push(assistant(reply));
  }
});

test("reports an overflow, then answers a shorter prompt", async () => {
  const question = user("What is the capital of France?");
  const long = [user("今天天气很好。".repeat(200)), assistant("Yes."), question];
  await expect(whole(chat.stream(ask(long)))).rejects.toMatchObject({ reason: "overflow" });
  expect(await whole(chat.stream(ask([question])))).toContain("Paris");
});

test("the check passes with the right key, and names a wrong one", async () => {
  expect(await chat.check()).toEqual([]);
  expect(await connect("wrong").check()).toEqual([expect.stringContaining("CHAT_API_KEY")]);
});
