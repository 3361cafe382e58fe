import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLog } from "~/platform/log";
import { readSettings, SETTING_NAMES } from "~/platform/settings/settings";
import { folderForTest } from "../operations/support/scratch";

const SERVE = { APP_URL: "https://dearly.example/", SESSION_SECRET: "s".repeat(32) };

test("serve names every missing or bad setting at once", () => {
  const read = () => readSettings("serve", { PORT: "eighty", NETWORK_CHECK: "no", RATE_LIMITS: "off" });
  for (const name of ["APP_URL", "SESSION_SECRET", "PORT", "NETWORK_CHECK", "RATE_LIMITS"])
    expect(read).toThrow(name);
});

test("serve has safe defaults, and ignores blank settings", () => {
  expect(readSettings("serve", { ...SERVE, PORT: " ", APP_NAME: "" })).toMatchObject({
    APP_URL: "https://dearly.example",
    APP_NAME: "Dearly",
    PORT: 3000,
    MATURE_CONTENT: "off",
  });
});

test("local mode stays on loopback", () => {
  expect(() => readSettings("local", { ...SERVE, HOST: "0.0.0.0" })).toThrow("loopback");
});

test("the docs name every setting", () => {
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
  const docs = pages.map((name) => readFileSync(`docs/${name}`, "utf8")).join("");
  expect(SETTING_NAMES.filter((name) => !docs.includes(name))).toEqual([]);
});

test("the log leaves out an error's message, which can quote a user", () => {
  const lines = [];
  jsonLog((line) => lines.push(line)).error("failed", new TypeError("bad value:\n  at my secret"));
  expect(JSON.parse(lines[0])).toMatchObject({
    error: "TypeError",
    stack: expect.stringContaining("settings.test"),
  });
  expect(lines[0]).not.toContain("my secret");
});

test("a new installation gets SmolLM3, and one that has the earlier model keeps it until told otherwise", () => {
  const MODELS_DIR = folderForTest();
  const model = (more = {}) =>
    readSettings("local", { DATA_DIR: MODELS_DIR, MODELS_DIR, ...more }).EMBEDDED_CHAT_MODEL;
  expect(model()).toBe("HuggingFaceTB/SmolLM3-3B:q4");
  writeFileSync(join(MODELS_DIR, "SmolLM2-1.7B-Instruct.Q8_0.gguf"), "");
  expect(model()).toBe("HuggingFaceTB/SmolLM2-1.7B-Instruct");
  expect(model({ EMBEDDED_CHAT_MODEL: "SmolLM3-3B:q4" })).toBe("SmolLM3-3B:q4");
});
