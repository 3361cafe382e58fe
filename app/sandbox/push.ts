import { createDecipheriv, createECDH, hkdfSync, randomBytes, randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import express from "express";
import { importJWK, jwtVerify } from "jose";
import { listenOnLoopback } from "./sandbox";

interface Browser {
  keys: ReturnType<typeof createECDH>;
  auth: Buffer;
  siteKey: string;
  /** What it was sent, decrypted. */
  received: string[];
  /** Statuses that answer the next requests, one each. */
  faults: number[];
}

const derive = (secret: Uint8Array, salt: Uint8Array, info: Uint8Array | string, length: number) =>
  Buffer.from(hkdfSync("sha256", secret, salt, info, length));

/** The browser's half of RFC 8291, written apart from the library that encrypts. */
function decrypt({ keys, auth }: Browser, body: Buffer): string {
  const salt = body.subarray(0, 16);
  const senderKey = body.subarray(21, 21 + body.readUInt8(20));
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), keys.getPublicKey(), senderKey]);
  const secret = derive(keys.computeSecret(senderKey), auth, info, 32);
  const cipher = createDecipheriv(
    "aes-128-gcm",
    derive(secret, salt, "Content-Encoding: aes128gcm\0", 16),
    derive(secret, salt, "Content-Encoding: nonce\0", 12),
  ).setAuthTag(body.subarray(-16));
  const padded = Buffer.concat([cipher.update(body.subarray(21 + senderKey.length, -16)), cipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** RFC 8292: signed for this service, by the key that the browser subscribed with. */
async function isSigned({ siteKey }: Browser, authorization: string, audience: string): Promise<boolean> {
  const [, token = "", named] = /^vapid t=(\S+), k=(\S+)$/.exec(authorization) ?? [];
  const point = Buffer.from(siteKey, "base64url");
  const [x, y] = [1, 33].map((start) => point.toString("base64url", start, start + 32));
  const key = await importJWK({ kty: "EC", crv: "P-256", x, y }, "ES256");
  return jwtVerify(token, key, { audience, requiredClaims: ["exp", "sub"] }).then(
    () => named === siteKey,
    () => false,
  );
}

/** For tests only: a push service, and the browsers behind it. */
export async function startPushSandbox() {
  const browsers = new Map<string, Browser>();
  const api = express().post("/:id", async (request, response) => {
    const body = await buffer(request);
    const browser = browsers.get(request.params.id);
    const fault = browser ? browser.faults.shift() : 404;
    if (!browser || fault) return response.location("/elsewhere").sendStatus(fault ?? 404);
    if (!(await isSigned(browser, request.get("Authorization") ?? "", server.url)))
      return response.sendStatus(403);
    if (body.length > 4096) return response.sendStatus(413);
    if (!request.get("TTL") || request.get("Content-Encoding") !== "aes128gcm")
      return response.sendStatus(400);
    browser.received.push(decrypt(browser, body));
    response.sendStatus(201);
  });
  const server = await listenOnLoopback(api);
  return {
    close: server.close,
    subscribe(siteKey: string) {
      const id = randomUUID();
      const browser: Browser = {
        keys: createECDH("prime256v1"),
        auth: randomBytes(16),
        siteKey,
        received: [],
        faults: [],
      };
      browsers.set(id, browser);
      const p256dh = browser.keys.generateKeys("base64url");
      const { received, faults } = browser;
      return {
        received,
        faults,
        address: { endpoint: `${server.url}/${id}`, p256dh, auth: browser.auth.toString("base64url") },
      };
    },
  };
}
