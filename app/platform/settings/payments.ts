import { createPrivateKey } from "node:crypto";
import { isSupportedCountry } from "libphonenumber-js";
import { z } from "zod";

const address = z.url({ protocol: /^https?$/ });

function isEcdsaKey(pem: string): boolean {
  try {
    return createPrivateKey(pem).asymmetricKeyDetails?.namedCurve === "prime256v1";
  } catch {
    return false;
  }
}

const countries = z.string().transform((list, check) => {
  const codes: string[] = list.toUpperCase().match(/[^\s,;]+/g) ?? [];
  const unknown = codes.length > 0 ? codes.find((code) => !isSupportedCountry(code)) : list;
  if (unknown)
    check.addIssue(`must list two-letter country codes, such as US, GB, DE. "${unknown}" is not one`);
  return codes;
});

export const paymentsSettings = {
  CHECKOUT_COUNTRIES: countries.optional(),
  STRIPE_SECRET_KEY: z
    .string()
    .regex(/^[sr]k_/, "must be a secret key (sk_…) or a restricted key (rk_…)")
    .optional(),
  STRIPE_WEBHOOK_SECRET: z.string().startsWith("whsec_").optional(),
  STRIPE_API_URL: address.default("https://api.stripe.com"),
  PAYPAL_CLIENT_ID: z.string().optional(),
  PAYPAL_CLIENT_SECRET: z.string().optional(),
  PAYPAL_WEBHOOK_ID: z.string().optional(),
  PAYPAL_API_URL: address.default("https://api-m.paypal.com"),
  PAYPAL_WALLET_URL: address.default("https://www.paypal.com/myaccount/autopay"),
  COINBASE_API_KEY_ID: z.string().optional(),
  COINBASE_API_KEY_SECRET: z
    .string()
    // Coinbase's key file writes the line breaks as \n, and people paste it that way.
    .transform((pem) => pem.replaceAll("\\n", "\n"))
    .refine(isEcdsaKey, "must be an ECDSA private key in PEM form")
    .optional(),
  COINBASE_WEBHOOK_SECRET: z.string().optional(),
  COINBASE_API_URL: address.default("https://business.coinbase.com/api/v1"),
};

export type PaymentsSettings = z.infer<z.ZodObject<typeof paymentsSettings>>;

const SET_TOGETHER = [
  ["STRIPE_SECRET_KEY", "STRIPE_WEBHOOK_SECRET"],
  ["PAYPAL_CLIENT_ID", "PAYPAL_CLIENT_SECRET", "PAYPAL_WEBHOOK_ID"],
  ["COINBASE_API_KEY_ID", "COINBASE_API_KEY_SECRET", "COINBASE_WEBHOOK_SECRET"],
] as const;

export function paymentsProblems(settings: Partial<PaymentsSettings>): string[] {
  return SET_TOGETHER.flatMap((names) => {
    const given = names.find((name) => settings[name]);
    const missing = names.filter((name) => !settings[name]);
    return given ? missing.map((name) => `${name} is required when ${given} is set`) : [];
  });
}
