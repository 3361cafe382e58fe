import { createECDH, ECDH, hkdfSync } from "node:crypto";
import { generateRequestDetails } from "web-push";
import type { Settings } from "~/platform/settings/settings";
import { fetchProvider, ProviderError, reasonForStatus } from "../provider-error";
import { isPushService } from "./hosts";

const CURVE = "prime256v1";
/** A phone that was off for longer has no use for the news. */
const KEPT_FOR_SECONDS = 12 * 60 * 60;
/** The last two mean that it was made for another key of ours. */
const GONE = [404, 410, 401, 403];

/** What a browser hands over when it subscribes. The keys are in base64url. */
export interface PushAddress {
  endpoint: string;
  p256dh: string;
  auth: string;
}

export interface Push {
  /** What a browser needs to subscribe. */
  publicKey: string;
  accepts(address: PushAddress): boolean;
  /** Throws ProviderError when it is worth trying again. */
  send(address: PushAddress, payload: object, signal?: AbortSignal): Promise<"sent" | "gone">;
}

/** Derived, so that there is nothing to set or store. A new secret ends every session, and so every subscription. */
function signingKeys(secret: string) {
  const privateKey = Buffer.from(hkdfSync("sha256", secret, "", "web push", 32));
  const pair = createECDH(CURVE);
  pair.setPrivateKey(privateKey);
  return { publicKey: pair.getPublicKey("base64url"), privateKey: privateKey.toString("base64url") };
}

function hasUsableKeys({ p256dh, auth }: PushAddress): boolean {
  const point = Buffer.from(p256dh, "base64url");
  try {
    return (
      point.equals(ECDH.convertKey(point, CURVE) as Buffer) && Buffer.from(auth, "base64url").length === 16
    );
  } catch {
    return false;
  }
}

export function connectPush({ SESSION_SECRET, SUPPORT_EMAIL, mode }: Settings): Push {
  const keys = signingKeys(SESSION_SECRET);
  const accepts = (address: PushAddress) =>
    isPushService(address.endpoint, { loopback: mode === "local" }) && hasUsableKeys(address);
  return {
    publicKey: keys.publicKey,
    accepts,
    async send(address, payload, signal) {
      if (!accepts(address)) return "gone";
      const { endpoint, p256dh, auth } = address;
      const { headers, body } = generateRequestDetails(
        { endpoint, keys: { p256dh, auth } },
        JSON.stringify(payload),
        {
          vapidDetails: { subject: `mailto:${SUPPORT_EMAIL}`, ...keys },
          TTL: KEPT_FOR_SECONDS,
          urgency: "high",
        },
      );
      // A redirect could lead off the list of hosts.
      const request = {
        method: "POST",
        headers,
        body: new Uint8Array(body),
        redirect: "manual",
        signal,
      } as const;
      const response = await fetchProvider("push", endpoint, { ...request, timeoutMs: 10_000 });
      await response.body?.cancel();
      if (response.ok) return "sent";
      if (GONE.includes(response.status)) return "gone";
      throw new ProviderError("push", reasonForStatus(response.status), `status ${response.status}`);
    },
  };
}
