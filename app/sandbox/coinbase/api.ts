import { createPublicKey } from "node:crypto";
import { json, type Request, Router } from "express";
import { jwtVerify } from "jose";
import { z } from "zod";
import { HOUR } from "~/platform/clock";
import { answerRefusals, Refusal } from "../payments/refusal";
import { iso, randomHex, returnUrl } from "../payments/values";
import { type Checkout, type CoinbaseDesk, findCheckout, move, view } from "./checkouts";

const NewCheckout = z.strictObject({
  amount: z
    .string()
    .regex(/^\d+(\.\d{1,2})?$/)
    .refine((amount) => Number(amount) > 0),
  currency: z.enum(["USDC", "USD"]),
  description: z.string().max(500).optional(),
  metadata: z
    .record(z.string(), z.string().max(100))
    .refine((metadata) => Object.keys(metadata).length <= 20)
    .optional(),
  successRedirectUrl: returnUrl.optional(),
  failRedirectUrl: returnUrl.optional(),
  expiresAt: z.iso.datetime({ offset: true }).optional(),
});

export function coinbaseApi(desk: CoinbaseDesk): Router {
  const { state } = desk;
  const publicKey = createPublicKey(state.privateKey);
  const refundKeys = new Set<string>();

  async function authenticate(request: Request): Promise<void> {
    const { payload, protectedHeader } = await jwtVerify(
      request.get("authorization")?.slice(7) ?? "",
      publicKey,
      {
        algorithms: ["ES256"],
        issuer: "cdp",
        subject: state.keyId,
        requiredClaims: ["nbf", "exp"],
        currentDate: new Date(desk.now()),
      },
    );
    const uri = `${request.method} ${request.get("host")}${request.path}`;
    const bound = [payload.uri, payload.uris].flat().includes(uri);
    if (!bound || protectedHeader.kid !== state.keyId || !protectedHeader.nonce)
      throw new Error("wrong claims");
  }

  function known(id: string): Checkout {
    const checkout = findCheckout(desk, id);
    if (!checkout) throw new Refusal(404, "not_found", "No such checkout.");
    return checkout;
  }

  function create(request: Request): Checkout {
    const idempotencyKey = z.uuidv4().optional().parse(request.get("x-idempotency-key"));
    const repeat = state.checkouts.find(
      (checkout) => idempotencyKey && checkout.idempotencyKey === idempotencyKey,
    );
    if (repeat) return repeat;
    const { expiresAt = iso(desk.now() + HOUR), ...fields } = NewCheckout.parse(request.body);
    if (Date.parse(expiresAt) <= desk.now())
      throw new Refusal(400, "invalid_request", "expiresAt has passed.");
    const times = { expiresAt, createdAt: iso(desk.now()), updatedAt: iso(desk.now()) };
    const checkout: Checkout = { id: randomHex(24), idempotencyKey, status: "ACTIVE", ...fields, ...times };
    state.checkouts.push(checkout);
    return checkout;
  }

  return Router()
    .use(json(), (request, _response, next) => {
      authenticate(request).then(next, () =>
        next(new Refusal(401, "unauthorized", "The token is not valid.")),
      );
    })
    .post("/api/v1/checkouts", (request, response) => response.status(201).json(view(desk, create(request))))
    .get("/api/v1/checkouts", (_request, response) => {
      response.json({ checkouts: state.checkouts.slice(-20).map((checkout) => view(desk, checkout)) });
    })
    .get("/api/v1/checkouts/:id", (request, response) => response.json(view(desk, known(request.params.id))))
    .post("/api/v1/checkouts/:id/deactivate", (request, response) => {
      const checkout = known(request.params.id);
      if (checkout.status !== "ACTIVE")
        throw new Refusal(400, "invalid_request", "The checkout is not active.");
      move(desk, checkout, "DEACTIVATED");
      response.json(view(desk, checkout));
    })
    .post("/api/v1/checkouts/:id/refund", (request, response) => {
      const checkout = known(request.params.id);
      const key = z.uuidv4().parse(request.get("x-idempotency-key"));
      z.strictObject({ amount: z.literal(checkout.amount) }).parse(request.body);
      if (!refundKeys.has(key) && checkout.status !== "COMPLETED")
        throw new Refusal(400, "invalid_request", "There is nothing to refund.");
      if (!refundKeys.has(key)) move(desk, checkout, "REFUNDED");
      refundKeys.add(key);
      response.json({ checkout: view(desk, checkout) });
    })
    .use(
      answerRefusals("invalid_request", ({ code, message }) => ({ errorType: code, errorMessage: message })),
    );
}
