import { NETWORK_ERROR } from "../network";
import type { Refused } from "./chat-data";

export interface Failure {
  error: string;
  /** "network" may pass by itself, and "server" may not. Anything else is a refusal. */
  cause?: "network" | "server" | "no-access";
}

const TEXT_TIMEOUT_MS = 20_000;
const UPLOAD_TIMEOUT_MS = 300_000;
const UNREACHABLE: Failure = { error: NETWORK_ERROR, cause: "network" };
const OUR_FAULT: Failure = {
  error: "Failed to get chat response: something went wrong on our side. Please try again.",
  cause: "server",
};

/** Posts as one of the chat's forms would, without leaving the page. Returns nothing when it worked. */
export async function postToChat(
  fields: Record<string, string | Blob | undefined>,
): Promise<Failure | undefined> {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) body.set(name, value);
  const isSlow = fields.image || fields.audio || fields.intent === "retry-recording";
  try {
    const response = await fetch("/chatbot/actions", {
      method: "POST",
      body,
      signal: AbortSignal.timeout?.(isSlow ? UPLOAD_TIMEOUT_MS : TEXT_TIMEOUT_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    // Anything else that is not ours comes from a proxy or a captive portal.
    if (!isJson) return response.status === 500 ? OUR_FAULT : UNREACHABLE;
    const { goTo, error, noAccess } = (await response.json()) as Refused & { goTo?: string };
    if (response.ok) return undefined;
    if (goTo) location.assign(goTo);
    if (!error) return UNREACHABLE;
    return { error, cause: noAccess ? "no-access" : undefined };
  } catch (error) {
    const timedOut = (error as Error).name === "TimeoutError";
    return timedOut ? { error: "Request timed out. Please try again.", cause: "network" } : UNREACHABLE;
  }
}
