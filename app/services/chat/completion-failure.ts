import { z } from "zod";
import { type FailureReason, ProviderError, reasonForStatus, type Throttling } from "../provider-error";

const OVERFLOW =
  /context[ _](size|length|window)|maximum model length|too (large|long) for (the )?model|(prompt|input) is too long/i;
const REFUSAL = /content[ _](filter|policy|management)|guardrail|prohibited_content|data_inspection_failed/i;
/** With a 403, which would otherwise be taken for a bad key. */
const MODERATED = /moderat|flagged|safety|unsafe|inappropriate|harmful|usage (polic|guideline)|violat/i;

const fields = z.object({ type: z.unknown().optional(), code: z.unknown().optional() });
const errorBody = z.union([z.object({ error: fields }).transform(({ error }) => error), fields]);

function reasonFor(status: number, said: string): FailureReason {
  if (status === 429) return said.includes("insufficient_quota") ? "key" : "unavailable";
  // A validation error quotes the request, in which a user may have written any of these words.
  if (status === 422 && said.includes('"loc"')) return "invalid";
  if (status === 413 || OVERFLOW.test(said)) return "overflow";
  const refused = REFUSAL.test(said) || (status === 403 && MODERATED.test(said));
  return refused ? "refused" : reasonForStatus(status);
}

function labelIn(said: string) {
  try {
    const { type, code } = errorBody.parse(JSON.parse(said));
    return [code, type].find((name) => typeof name === "string" && /^[a-z_]{1,60}$/i.test(name));
  } catch {
    return undefined;
  }
}

/** Servers quote the prompt in their error messages, so only the error's type is passed on. */
export function completionFailure(provider: string, status: number, said: string, throttling?: Throttling) {
  const label = labelIn(said);
  const detail = label ? `status ${status} (${label})` : `status ${status}`;
  const reason = reasonFor(status, said);
  return new ProviderError(
    provider,
    reason,
    detail,
    String(status),
    reason === "unavailable" ? throttling : undefined,
  );
}
