import { ProviderError, reasonForStatus } from "../provider-error";
import type { SmsFault } from "./sms";

const FAULTS: Record<string, SmsFault> = {
  21610: "optedOut",
  21211: "badNumber",
  21408: "badNumber",
  21614: "badNumber",
  30005: "badNumber",
  30006: "badNumber",
  30003: "unreachable",
  30004: "filtered",
  30007: "filtered",
};

export function faultFor(code: string | number | undefined): SmsFault {
  return FAULTS[Number(code)] ?? "provider";
}

/** Twilio's own messages quote the phone number, so only the status and the code are kept. */
export function asProviderError(error: unknown): ProviderError {
  const { status, code } = error as { status?: number; code?: string | number };
  if (status === undefined) {
    const neverArrived = code === "ECONNREFUSED" || code === "ENOTFOUND" || code === "EAI_AGAIN";
    return new ProviderError("Twilio", neverArrived ? "unavailable" : "timeout", `${code ?? "no answer"}`);
  }
  // Sending has no idempotency key, and among server errors only a 503 says that nothing was done.
  const reason = status >= 500 && status !== 503 ? "timeout" : reasonForStatus(status);
  return new ProviderError("Twilio", reason, `HTTP ${status}, error ${code}`, faultFor(code));
}

export function unlessGone(error: unknown): undefined {
  if ((error as { status?: number }).status !== 404) throw error;
}
