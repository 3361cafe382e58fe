import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { packagePath } from "~/platform/package-root";
import { startChatSandbox } from "~/sandbox/chat";
import { MODELS_DIR } from "../../support/models";
import { freePort } from "../../support/ports";
import { folderForTest } from "./scratch";

type Env = Record<string, string | undefined>;

export const DEARLY = [process.execPath, packagePath("bin/dearly.js")];

/** Starts a program with only these settings, in a process group of its own that ends with the test. */
export function launch([program = "", ...args]: string[], env: Env, cwd?: string) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...env }, cwd, detached: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const ended = once(child, "close").then(([code]) => ({ code, output }));
  let running = true;
  void ended.then(() => (running = false));
  const crash = async () => {
    if (running) process.kill(-(child.pid as number), "SIGKILL");
    await ended;
  };
  onTestFinished(crash);
  return { child, ended, crash, output: () => output, isRunning: () => running };
}

export const dearly = (env: Env, ...args: string[]) => launch([...DEARLY, ...args], env).ended;

export async function untilHealthy(server: ReturnType<typeof launch>, url: string) {
  const status = () => fetch(`${url}/healthz`).then((response) => response.status, String);
  await expect
    .poll(async () => !server.isRunning() || (await status()) === 200, { timeout: 120_000 })
    .toBe(true);
  expect(server.isRunning(), server.output()).toBe(true);
  return server;
}

export const serve = (env: Env, command = DEARLY) =>
  untilHealthy(launch([...command, "serve"], env), `http://127.0.0.1:${env.PORT}`);

/** The least that `dearly serve` needs, with a stand-in chat model. */
export async function production(more: Env = {}) {
  const chat = await startChatSandbox();
  onTestFinished(chat.close);
  const PORT = String(await freePort());
  const url = `http://127.0.0.1:${PORT}`;
  const env = {
    ...chat.env,
    PORT,
    HOST: "127.0.0.1",
    APP_URL: url,
    SESSION_SECRET: "a secret of at least thirty-two characters",
    DATA_DIR: folderForTest(),
    MODELS_DIR,
    SPEECH_THREADS: "1",
    ...more,
  };
  return { chat, url, env };
}
