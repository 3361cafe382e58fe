import { html } from "~/platform/html";
import type { DeliveryReport, Sms, Webhook } from "./sms";
import { faultFor } from "./twilio-errors";

export interface WebhookOptions {
  appUrl: string;
  authToken: string;
  /** The shared key of an account whose webhooks are signed with SHA-256. */
  webhookKey?: string;
}

const STATES = new Map<string, DeliveryReport["state"]>([
  ["delivered", "delivered"],
  ["read", "delivered"],
  ["undelivered", "failed"],
  ["failed", "failed"],
  ["canceled", "failed"],
]);

const KEYWORDS = ["stop", "start", "help"] as const;

export async function readTwilioWebhook(
  { appUrl, authToken, webhookKey }: WebhookOptions,
  { path, headers, body }: Webhook,
): ReturnType<Sms["readWebhook"]> {
  const { default: twilio } = await import("twilio");
  const form = Object.fromEntries(new URLSearchParams(body));
  const signing = headers.get("X-Twilio-Webhooks-Signature-Settings") ?? "";
  const sha256 = twilio.getSignatureAlgorithm(signing).toUpperCase() === "HMAC_SHA256";
  const key = sha256 ? webhookKey : authToken;
  // Twilio signs the public address, which a request that came through a proxy no longer shows.
  const url = appUrl + path;
  const signature = headers.get("X-Twilio-Signature") ?? "";
  if (!key || !twilio.validateRequest(key, signature, url, form, sha256 ? "HMAC_SHA256" : "HMAC_SHA1")) {
    return "forged";
  }

  const { MessageSid: sid, MessageStatus: status = "received", From: from } = form;
  if (!sid) return "malformed";
  if (status !== "received") {
    const state = STATES.get(status) ?? "sent";
    const reference = Number(/[?&]text=(\d{1,9})(?:&|$)/.exec(path)?.[1]) || undefined;
    return {
      type: "report",
      sid,
      reference,
      state,
      fault: state === "failed" ? faultFor(form.ErrorCode) : undefined,
    };
  }
  if (!from) return "malformed";
  const keyword = KEYWORDS.find((word) => word.toUpperCase() === form.OptOutType);
  return { type: "text", sid, from, body: form.Body ?? "", hasMedia: Number(form.NumMedia) > 0, keyword };
}

export function twiml(answer?: string): Response {
  const document = answer ? html`<Response><Message>${answer}</Message></Response>` : html`<Response/>`;
  return new Response(`<?xml version="1.0" encoding="UTF-8"?>${document.markup}`, {
    headers: { "Content-Type": "text/xml; charset=utf-8" },
  });
}
