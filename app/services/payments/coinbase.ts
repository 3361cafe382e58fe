import { createHash, createHmac, createPrivateKey, randomBytes, timingSafeEqual } from "node:crypto";
import { SignJWT } from "jose";
import { z } from "zod";
import { type Clock, MINUTE, SECOND } from "~/platform/clock";
import { fetchProvider, ProviderError, reasonForStatus } from "../provider-error";
import {
  type OrderStatus,
  type PaymentProvider,
  type PaymentState,
  toCents,
  toDecimal,
  totalCents,
} from "./payment-provider";
import { expectShape, parseJson, probe, readJson } from "./replies";

interface CoinbaseOptions {
  apiUrl: string;
  keyId: string;
  privateKey: string;
  webhookSecret: string;
  clock: Clock;
}

const NAME = "Coinbase";

const Checkout = z.object({
  id: z.string(),
  url: z.string(),
  status: z.string(),
  amount: z.string(),
  updatedAt: z.coerce.date().optional(),
  metadata: z.object({ items: z.string() }),
});

const PAID: Record<string, PaymentState> = {
  COMPLETED: "paid",
  PARTIALLY_REFUNDED: "partRefunded",
  REFUNDED: "refunded",
};

const UNPAID: Record<string, OrderStatus> = {
  ACTIVE: "open",
  FAILED: "abandoned",
  EXPIRED: "abandoned",
  DEACTIVATED: "abandoned",
};

/** The same for each try, and in the shape of the version 4 UUID that Coinbase asks for. */
function refundKey(id: string): string {
  const hex = createHash("sha256").update(`refund-${id}`).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

function isSigned(body: string, headers: Headers, secret: string, now: Date): boolean {
  const header = headers.get("x-hook0-signature") ?? headers.get("x-webhook-signature") ?? "";
  const { t, h = "", v1 = "" } = Object.fromEntries(header.split(",").map((part) => part.trim().split("=")));
  if (!(Math.abs(now.getTime() - Number(t) * SECOND) <= 5 * MINUTE)) return false;
  const received = new Map(headers);
  const values = String(h)
    .split(" ")
    .map((name) => received.get(name.toLowerCase()) ?? "");
  const expected = createHmac("sha256", secret)
    .update([t, h, ...values, body].join("."))
    .digest();
  const given = Buffer.from(v1, "hex");
  return given.length === expected.length && timingSafeEqual(given, expected);
}

export function coinbaseProvider({ apiUrl, keyId, clock, ...secrets }: CoinbaseOptions): PaymentProvider {
  const key = createPrivateKey(secrets.privateKey);

  async function call(method: string, path: string, body?: object, headers?: Record<string, string>) {
    const url = new URL(apiUrl.replace(/\/$/, "") + path);
    const uri = `${method} ${url.host}${url.pathname}`;
    const nbf = Math.floor(clock.now().getTime() / SECOND);
    // Coinbase's SDK sends `uris`, and its hand-written samples send `uri`.
    const token = await new SignJWT({ iss: "cdp", sub: keyId, nbf, exp: nbf + 120, uri, uris: [uri] })
      .setProtectedHeader({ alg: "ES256", typ: "JWT", kid: keyId, nonce: randomBytes(16).toString("hex") })
      .sign(key);
    const response = await fetchProvider(NAME, url, {
      method,
      headers: { ...headers, authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      timeoutMs: 15 * SECOND,
    });
    const reply = await readJson(NAME, response);
    if (response.ok) return reply;
    const code = z.object({ errorType: z.string() }).safeParse(reply).data?.errorType;
    throw new ProviderError(NAME, reasonForStatus(response.status), `${response.status} ${code ?? ""}`, code);
  }

  return {
    name: NAME,

    async createCheckout({ reference, items, successUrl, cancelUrl, expiresAt }) {
      const checkout = {
        amount: toDecimal(totalCents(items)),
        currency: "USDC",
        description: `30-day pass: ${items.map((item) => item.name).join(" with ")}`,
        metadata: { reference, items: items.map((item) => item.id).join("+") },
        successRedirectUrl: `${successUrl}?charge_id=${reference}`,
        failRedirectUrl: cancelUrl,
        expiresAt: expiresAt.toISOString(),
      };
      const reply = await call("POST", "/checkouts", checkout, { "x-idempotency-key": reference });
      return expectShape(NAME, Checkout.pick({ id: true, url: true }), reply);
    },

    async read(id) {
      const checkout = expectShape(NAME, Checkout, await call("GET", `/checkouts/${id}`));
      const state = PAID[checkout.status];
      if (!state) return { status: UNPAID[checkout.status] ?? "processing", payments: [] };
      const items = checkout.metadata.items.split("+");
      const paidAt = checkout.updatedAt ?? clock.now();
      return { status: "ended", payments: [{ id, cents: toCents(checkout.amount), paidAt, state, items }] };
    },

    async withdraw(id) {
      await call("POST", `/checkouts/${id}/deactivate`);
    },

    async refund(id) {
      const { amount } = expectShape(NAME, Checkout, await call("GET", `/checkouts/${id}`));
      await call("POST", `/checkouts/${id}/refund`, { amount }, { "x-idempotency-key": refundKey(id) });
    },

    async verifyWebhook(body, headers) {
      if (!isSigned(body, headers, secrets.webhookSecret, clock.now())) return undefined;
      const id = z.object({ id: z.string() }).safeParse(parseJson(body)).data?.id;
      return { ids: id ? [id] : [] };
    },

    check: () =>
      probe(
        () => call("GET", "/checkouts").then(() => []),
        "Check COINBASE_API_KEY_ID and COINBASE_API_KEY_SECRET.",
      ),
  };
}
