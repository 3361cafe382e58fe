import type { RefusalCode } from "~/domain/refusal";

const TRIES = 3;
const RETRY_MS = 1500;
const TIMEOUT_MS = 120_000;
/** No plan or minutes, a lock, an expired form or the rate limit: the next turn would fare no better. */
const ENDS_THE_CALL: RefusalCode[] = ["needs-plan", "forbidden", "missing", "too-often"];

export type TurnAnswer = { id?: number; error?: string; endsCall?: boolean } | "unreachable";

/** Retries under one key, so that the turn arrives once. */
export async function sendTurn(csrf: string, audio: Blob): Promise<TurnAnswer> {
  const body = new FormData();
  body.set("csrf", csrf);
  body.set("key", `${Date.now()}-${Math.random().toString(36).slice(2)}`);
  body.set("audio", audio);
  for (let tries = 1; tries <= TRIES; tries++) {
    try {
      const response = await fetch("/voice/call", {
        method: "POST",
        body,
        signal: AbortSignal.timeout?.(TIMEOUT_MS),
      });
      const { code, ...answer } = await response.json();
      return code === "nothing-heard" ? {} : { ...answer, endsCall: ENDS_THE_CALL.includes(code) };
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return "unreachable";
}
