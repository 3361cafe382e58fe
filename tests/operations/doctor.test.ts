import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bucketUrl } from "~/platform/media/s3";
import { freePort } from "../support/ports";
import { dearly, production } from "./support/dearly";
import { folderForTest } from "./support/scratch";

test("sound settings pass, with warnings for what the operator should know", async () => {
  const { env } = await production({ MATURE_CONTENT: "on", EMBEDDED_SPEECH: "off" });
  const { code, output } = await dearly(env, "doctor");
  expect(output).toMatch(/ok +Chat model \(openai-compatible\)/);
  expect(output).toContain("Stripe, PayPal and Twilio restrict sexual content");
  expect(code).toBe(0);
});

test("every fault is named at once, each with what mends it", async () => {
  const closed = `127.0.0.1:${await freePort()}`;
  const { env } = await production({
    CHAT_API_KEY: "a-wrong-key",
    MODELS_DIR: folderForTest(),
    SMTP_URL: `smtp://${closed}`,
    BUCKET_NAME: "dearly",
    AWS_ENDPOINT_URL_S3: `http://${closed}`,
    AWS_ACCESS_KEY_ID: "id",
    AWS_SECRET_ACCESS_KEY: "a-bucket-secret",
  });
  writeFileSync(join(env.DATA_DIR, "dearly.db"), "not a database".repeat(100));
  const { code, output } = await dearly(env, "doctor");
  for (const fault of [
    /FAIL +Database .*dearly restore/,
    /FAIL +Media storage .*AWS_ENDPOINT_URL_S3/,
    /FAIL +Chat model .*CHAT_API_KEY/,
    /FAIL +Sentence model .*fetch-models/,
    /FAIL +Email .*SMTP_URL/,
  ]) {
    expect(output).toMatch(fault);
  }
  expect(output).not.toMatch(/a-wrong-key|a-bucket-secret/);
  expect(code).toBe(1);
});

test.each([["serve"], ["doctor", "--serve"]])(
  "`%s` names all missing and bad settings together",
  async (...args) => {
    const { code, output } = await dearly(
      { DATA_DIR: folderForTest(), BUCKET_NAME: "b", DAILY_BUDGET_USD: "lots" },
      ...args,
    );
    for (const name of ["APP_URL", "SESSION_SECRET", "AWS_ACCESS_KEY_ID", "DAILY_BUDGET_USD"])
      expect(output).toContain(name);
    expect(code).toBe(1);
  },
);

test.each([
  ["https://s3.example.com/", "host", "https://media.s3.example.com"],
  ["https://s3.example.com", "path", "https://s3.example.com/media"],
  ["http://127.0.0.1:8333", "host", "http://127.0.0.1:8333/media"],
  ["http://storage:9000", "host", "http://storage:9000/media"],
] as const)("the bucket at %s, by %s, is %s", (endpoint, addressing, url) => {
  expect(bucketUrl(endpoint, "media", addressing)).toBe(url);
});
