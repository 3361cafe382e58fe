import { z } from "zod";
import { backOffFor } from "../back-off";
import {
  type FailureReason,
  fetchProvider,
  ProviderError,
  reasonForStatus,
  throttlingOf,
} from "../provider-error";

export const PROVIDER = "elevenlabs";

const Failure = z.object({
  detail: z.object({ status: z.string().optional(), code: z.string().optional() }),
});

// ElevenLabs sends the same fault under several HTTP statuses, so its own word decides.
const REASONS: Record<string, FailureReason> = {
  voice_not_found: "invalid",
  invalid_api_key: "key",
  quota_exceeded: "key",
  voice_limit_reached: "key",
  blocked_generation: "refused",
};

async function failureOf(response: Response): Promise<ProviderError> {
  const detail = Failure.safeParse(await response.json().catch(() => undefined)).data?.detail;
  const words = [detail?.status, detail?.code].map((word) =>
    word === "voice_does_not_exist" ? "voice_not_found" : word,
  );
  const code = words.find((word) => word && word in REASONS) ?? words.find(Boolean);
  const reason = REASONS[code ?? ""] ?? reasonForStatus(response.status);
  const throttling = reason === "unavailable" ? throttlingOf(response) : undefined;
  return new ProviderError(
    PROVIDER,
    reason,
    `${response.status} ${code ?? response.statusText}`,
    code,
    throttling,
  );
}

interface Request {
  method?: "GET" | "POST" | "DELETE";
  body?: FormData | object;
  signal?: AbortSignal;
}

export function elevenLabsApi({ url, apiKey }: { url: string; apiKey: string }) {
  const backOff = backOffFor(PROVIDER, url);

  async function send(path: string, { body, method = body ? "POST" : "GET", signal }: Request = {}) {
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetchProvider(PROVIDER, url.replace(/\/$/, "") + path, {
      method,
      headers: { "xi-api-key": apiKey, ...(isJson && { "content-type": "application/json" }) },
      body: isJson ? JSON.stringify(body) : body,
      signal,
      timeoutMs: 60_000,
    });
    if (!response.ok) throw await failureOf(response);
    try {
      return Buffer.from(await response.arrayBuffer());
    } catch {
      signal?.throwIfAborted();
      throw new ProviderError(PROVIDER, "timeout", "the answer was cut short");
    }
  }

  const bytes = (path: string, request?: Request) =>
    backOff.run(() => send(path, request), { signal: request?.signal });

  async function json<Shape>(path: string, shape: z.ZodType<Shape>, request?: Request): Promise<Shape> {
    const answer = await bytes(path, request);
    try {
      return shape.parse(JSON.parse(answer.toString()));
    } catch {
      throw new ProviderError(PROVIDER, "invalid", `unexpected answer from ${path.split("?")[0]}`);
    }
  }

  return { bytes, json };
}

export type ElevenLabsApi = ReturnType<typeof elevenLabsApi>;
