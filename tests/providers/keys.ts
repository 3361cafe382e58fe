// Which providers the operator's settings reach, and whether it is safe to test them.
import { tmpdir } from "node:os";
import { type Environment, readSettings } from "~/platform/settings/settings";

export const TWILIO_TEST_SENDER = "+15005550006";

export const settingsFrom = (env: Environment) =>
  readSettings("local", { ...env, DATA_DIR: tmpdir(), SESSION_SECRET: "unused".repeat(6) });

const isLoopback = (url: string) => ["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname);

/** For each provider: the settings that it lacks, or whether they point at one of our sandboxes. */
export function providersIn(env: Environment): Record<string, { lacks?: string; sandbox?: boolean }> {
  const settings = settingsFrom(env);
  const keyed = (name: keyof typeof settings, url?: string) =>
    settings[name] ? { sandbox: url !== undefined && isLoopback(url) } : { lacks: name };
  const twilio = keyed("TWILIO_ACCOUNT_SID", settings.TWILIO_API_URL);
  const hasPhone = env.TEST_PHONE_NUMBER || settings.TWILIO_PHONE_NUMBER === TWILIO_TEST_SENDER;
  const canText = twilio.lacks || twilio.sandbox || (hasPhone && settings.APP_URL.startsWith("https:"));
  return {
    Stripe: keyed("STRIPE_SECRET_KEY", settings.STRIPE_API_URL),
    PayPal: keyed("PAYPAL_CLIENT_ID", settings.PAYPAL_API_URL),
    Coinbase: keyed("COINBASE_API_KEY_ID", settings.COINBASE_API_URL),
    Twilio: canText ? twilio : { lacks: "TEST_PHONE_NUMBER and an https APP_URL" },
    Chat:
      settings.CHAT_BASE_URL || settings.MISTRAL_API_KEY ? {} : { lacks: "CHAT_BASE_URL or MISTRAL_API_KEY" },
    Speech: keyed("ELEVENLABS_API_KEY"),
    Pictures:
      settings.BFL_API_KEY || settings.IMAGE_BASE_URL ? {} : { lacks: "BFL_API_KEY or IMAGE_BASE_URL" },
  };
}

/** One sentence for each payment key that could move real money. */
export function liveKeysIn(env: Environment): string[] {
  const isTestAddress = (url = "") => URL.canParse(url) && (isLoopback(url) || /\bsandbox\b/.test(url));
  return [
    env.STRIPE_SECRET_KEY &&
      !/^[sr]k_test_/.test(env.STRIPE_SECRET_KEY.trim()) &&
      "STRIPE_SECRET_KEY is a live key. Use one that starts with sk_test_.",
    env.PAYPAL_CLIENT_ID &&
      !isTestAddress(env.PAYPAL_API_URL) &&
      "PAYPAL_CLIENT_ID would reach live PayPal. Set PAYPAL_API_URL to https://api-m.sandbox.paypal.com.",
    env.COINBASE_API_KEY_ID &&
      !isTestAddress(env.COINBASE_API_URL) &&
      "COINBASE_API_KEY_ID would reach live Coinbase. Set COINBASE_API_URL to its sandbox's address.",
  ].filter((problem): problem is string => Boolean(problem));
}

/** `npm test` never sets REAL_PROVIDERS, so keys that happen to be in the environment are not used. */
export function modeOf(provider: string): "real" | "sandbox" | "skipped" {
  if (process.env.REAL_PROVIDERS !== "on") return "sandbox";
  const [live] = liveKeysIn(process.env);
  if (live) throw new Error(live);
  const { lacks, sandbox } = providersIn(process.env)[provider] ?? {};
  return lacks ? "skipped" : sandbox ? "sandbox" : "real";
}

/** Long enough for a person to pay, or to send a text. */
export const A_PERSON = { timeout: 600_000, interval: 2000 };

export const askOperator = (request: string) => process.stderr.write(`\n>>> ${request}\n\n`);
