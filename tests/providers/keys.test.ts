import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { liveKeysIn } from "./keys";

function testProviders(env) {
  const { PATH, HOME } = process.env;
  const script = ["--import", "tsx", "scripts/test-providers.ts"];
  return spawnSync(process.execPath, script, { env: { PATH, HOME, ...env }, encoding: "utf8" });
}

test("a key that could move real money is refused", () => {
  const live = { STRIPE_SECRET_KEY: "rk_live_1", PAYPAL_CLIENT_ID: "a", COINBASE_API_KEY_ID: "b" };
  expect(liveKeysIn(live)).toEqual(Object.keys(live).map((name) => expect.stringContaining(name)));
  const PAYPAL_API_URL = "https://api-m.sandbox.paypal.com";
  expect(liveKeysIn({ STRIPE_SECRET_KEY: "sk_test_1", PAYPAL_CLIENT_ID: "a", PAYPAL_API_URL })).toEqual([]);

  const { status, stderr } = testProviders({
    STRIPE_SECRET_KEY: "sk_live_1",
    STRIPE_API_URL: "http://127.0.0.1:1",
  });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^Nothing was run.\nSTRIPE_SECRET_KEY is a live key/),
  ]);
});

test("each provider without keys is named as skipped", () => {
  const { status, stdout } = testProviders({});
  expect(status).toBe(0);
  expect(stdout.match(/(?<=^Skipped )\w+/gm).join(" ")).toBe(
    "Stripe PayPal Coinbase Twilio Chat Speech Pictures",
  );
});
