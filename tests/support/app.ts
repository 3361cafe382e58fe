import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startLocal } from "~/cli/commands/local";
import { jsonLog } from "~/platform/log";
import { startChatSandbox } from "~/sandbox/chat";
import { MODELS_DIR } from "./models";
import { freePort } from "./ports";

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "dearly-test-"));

/** Runs at the real pace, and can be moved on. */
export function testClock(start = new Date()) {
  let offset = start.getTime() - Date.now();
  return {
    now: () => new Date(Date.now() + offset),
    advance(milliseconds) {
      offset += milliseconds;
    },
  };
}

export async function baseEnv() {
  const PORT = String(await freePort());
  return {
    PORT,
    APP_URL: `http://127.0.0.1:${PORT}`,
    DATA_DIR: scratchFolder(),
    MODELS_DIR,
    RATE_LIMITS: "off",
    SPEECH_THREADS: "1",
    EMBEDDED_CHAT_THREADS: "1",
  };
}

/** The whole product in this process, as `dearly local` runs it, with a stand-in chat model. */
export async function startApp(settings = {}, { clock = testClock() } = {}) {
  const chat = await startChatSandbox();
  const env = {
    ...(await baseEnv()),
    ...chat.env,
    ...(typeof settings === "function" ? settings(chat) : settings),
  };
  const logs = [];
  const log = jsonLog((line) => logs.push(line));
  async function start() {
    const running = await startLocal(env, { clock, log });
    let stopping;
    return Object.assign(app, running, { stop: (graceMs) => (stopping ??= running.stop(graceMs)) });
  }
  const app = {
    url: `http://127.0.0.1:${env.PORT}`,
    env,
    chat,
    clock,
    logs,
    /** Resolves when no job is running or due. */
    settled: () => app.jobs.idle(),
    async restart() {
      await app.stop(0);
      // fetch must notice that its kept connections have closed, or it sends the next request down one.
      await sleep(50);
      await start();
    },
    async close() {
      await app.stop(0);
      await chat.close();
      rmSync(env.DATA_DIR, { recursive: true, force: true });
    },
  };
  return start();
}
