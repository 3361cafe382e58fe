import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { z } from "zod";
import { defaultDataDir, defaultModelsDir } from "../folders";
import { coreSettings } from "./core";
import { imagesProblems, imagesSettings } from "./images";
import { defaultChatModel, modelsProblems, modelsSettings } from "./models";
import { operationsProblems, operationsSettings } from "./operations";
import { paymentsProblems, paymentsSettings } from "./payments";
import { speechSettings } from "./speech";
import { textingProblems, textingSettings } from "./texting";

export type Mode = "local" | "serve";
export type Environment = Record<string, string | undefined>;
export type Settings = ReturnType<typeof withDefaults>;

const shape = {
  ...coreSettings,
  ...modelsSettings,
  ...speechSettings,
  ...imagesSettings,
  ...paymentsSettings,
  ...textingSettings,
  ...operationsSettings,
};
type Given = z.output<z.ZodObject<typeof shape>>;

export const SETTING_NAMES = Object.keys(shape);

export class SettingsError extends Error {
  constructor(readonly problems: string[]) {
    super(`Please fix these settings:\n${problems.map((problem) => `  - ${problem}`).join("\n")}`);
  }
}

function modeProblems(mode: Mode, given: Given, isSet: (name: string) => boolean): string[] {
  if (mode === "local") {
    const isLoopback = /^(localhost|127(\.\d+){3}|::1)$/.test(given.HOST ?? "localhost");
    return isLoopback
      ? []
      : ["HOST must be a loopback address in local mode. To go public, use `dearly serve`."];
  }
  return [
    !isSet("APP_URL") && "APP_URL is missing: set the site's public address.",
    !isSet("SESSION_SECRET") && "SESSION_SECRET is missing: make one with `openssl rand -hex 32`.",
    given.RATE_LIMITS === "off" && "RATE_LIMITS=off is for local mode only.",
  ].filter((problem) => problem !== false);
}

function localSecret(dataDir: string): string {
  const path = join(dataDir, "session-secret");
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  if (!existsSync(path)) writeFileSync(path, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
  return readFileSync(path, "utf8");
}

function withDefaults(mode: Mode, given: Given) {
  const local = mode === "local";
  const DATA_DIR = resolve(given.DATA_DIR ?? defaultDataDir());
  const MODELS_DIR = resolve(given.MODELS_DIR ?? defaultModelsDir());
  const HOST = given.HOST ?? (local ? "127.0.0.1" : "::");
  const APP_URL =
    given.APP_URL ?? `http://${given.HOST?.replace("::1", "[::1]") ?? "localhost"}:${given.PORT}`;
  const SUPPORT_EMAIL = given.SUPPORT_EMAIL ?? `support@${new URL(APP_URL).hostname}`;
  return {
    ...given,
    mode,
    HOST,
    APP_URL,
    DATA_DIR,
    DATABASE_PATH: resolve(given.DATABASE_PATH ?? join(DATA_DIR, "dearly.db")),
    MODELS_DIR,
    EMBEDDED_CHAT_MODEL: given.EMBEDDED_CHAT_MODEL ?? defaultChatModel(MODELS_DIR),
    SESSION_SECRET: given.SESSION_SECRET ?? localSecret(DATA_DIR),
    OPERATOR_NAME: given.OPERATOR_NAME ?? `the operator of ${given.APP_NAME}`,
    SUPPORT_EMAIL,
    LEGAL_EMAIL: given.LEGAL_EMAIL ?? SUPPORT_EMAIL,
    MAIL_FROM: given.MAIL_FROM ?? `${given.APP_NAME} <${SUPPORT_EMAIL}>`,
    MATURE_CONTENT: given.MATURE_CONTENT ?? (local ? "on" : "off"),
    CLIENT_IP_HEADER: given.CLIENT_IP_HEADER ?? (given.FLY_APP_NAME && "Fly-Client-IP"),
  };
}

/** Reads each setting on its own, so that one error can name everything that is wrong. */
export function readSettings(mode: Mode, env: Environment): Settings {
  const textOf = (name: string) => env[name]?.trim() || undefined;
  const problems: string[] = [];
  const entries = Object.entries(shape).map(([name, schema]) => {
    const { data, error } = schema.safeParse(textOf(name));
    if (error) problems.push(`${name}: ${error.issues[0]?.message}`);
    return [name, data];
  });
  const given = Object.fromEntries(entries) as Given;

  problems.push(
    ...modeProblems(mode, given, (name) => textOf(name) !== undefined),
    ...modelsProblems(given),
    ...imagesProblems(given),
    ...textingProblems(given),
    ...paymentsProblems(given),
    ...operationsProblems(given),
  );
  if (problems.length > 0) throw new SettingsError(problems);
  return withDefaults(mode, given);
}
