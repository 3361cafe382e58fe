export type FailureReason =
  /** The key is wrong, revoked or out of credit: only the operator can mend it. */
  | "key"
  /** The provider is down or busy, and did not act on the request. */
  | "unavailable"
  /** No answer came, so the provider may or may not have acted. */
  | "timeout"
  /** The provider's content policy turned the request down. */
  | "refused"
  /** The prompt does not fit the model's context. */
  | "overflow"
  /** The provider rejected the request, or answered nonsense. */
  | "invalid";

export interface Throttling {
  retryAfterMs: number | undefined;
}

/** What every adapter throws. The message is logged, so it never holds a user's text. */
export class ProviderError extends Error {
  override name = "ProviderError";

  constructor(
    readonly provider: string,
    readonly reason: FailureReason,
    detail: string,
    /** The provider's own error code, where callers branch on one. */
    readonly code?: string,
    /** The provider had too many requests, and will take this one later. */
    readonly throttled?: Throttling,
  ) {
    super(`${provider}: ${detail}`);
  }

  // The routes' bundle has its own copy of this class.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return (value as Error | undefined)?.name === "ProviderError";
  }
}

export function reasonForStatus(status: number): FailureReason {
  if (status === 401 || status === 402 || status === 403) return "key";
  return status === 408 || status === 429 || status >= 500 ? "unavailable" : "invalid";
}

/** Retry-After holds seconds or a date. With it, a 503 means the same as a 429. */
export function throttlingOf({ status, headers }: Response): Throttling | undefined {
  const asked = headers.get("retry-after") ?? "";
  const ms = /^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  const retryAfterMs = Number.isNaN(ms) ? undefined : Math.max(ms, 100);
  return status === 429 || (status === 503 && retryAfterMs) ? { retryAfterMs } : undefined;
}

/** `fetch`, with network faults as ProviderErrors. The caller's own abort passes through unchanged. */
export async function fetchProvider(
  provider: string,
  url: string | URL,
  { timeoutMs = 30_000, signal, ...init }: RequestInit & { timeoutMs?: number } = {},
): Promise<Response> {
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    return await fetch(url, { ...init, signal: signal ? AbortSignal.any([signal, deadline]) : deadline });
  } catch (error) {
    signal?.throwIfAborted();
    const code = (error as { cause?: { code?: string } }).cause?.code;
    const neverArrived = code === "ECONNREFUSED" || code === "ENOTFOUND" || code === "EAI_AGAIN";
    throw new ProviderError(provider, neverArrived ? "unavailable" : "timeout", code ?? "no answer");
  }
}
