import { z } from "zod";
import { backOffFor } from "../back-off";
import { completionFailure } from "../chat/completion-failure";
import { fetchProvider, ProviderError, throttlingOf } from "../provider-error";
import type { Moderation } from "./moderation";

const categories = z.object({
  sexual: z.boolean(),
  selfharm: z.boolean(),
  violence_and_threats: z.boolean(),
});
const answer = z.object({ results: z.tuple([z.object({ categories })]) });

// A message waits for the verdict, and the built-in check can stand in.
const TIMEOUT_MS = 4_000;
const LONGEST_BACK_OFF_MS = 1_500;

export function mistralModeration(options: { apiUrl: string; apiKey: string; model: string }): Moderation {
  const backOff = backOffFor("mistral", options.apiUrl);

  async function ask(text: string, signal?: AbortSignal) {
    const response = await fetchProvider("mistral", `${options.apiUrl}/v1/moderations`, {
      method: "POST",
      headers: { authorization: `Bearer ${options.apiKey}`, "content-type": "application/json" },
      body: JSON.stringify({ model: options.model, input: [text] }),
      signal,
      timeoutMs: TIMEOUT_MS,
    });
    if (response.ok) return response;
    const said = await response.text().catch(() => "");
    // The word "moderation" in this endpoint's 403 is no sign of a refusal.
    throw completionFailure(
      "mistral",
      response.status,
      said.replace(/moderation/gi, ""),
      throttlingOf(response),
    );
  }

  const classify: Moderation["classify"] = async (text, signal) => {
    if (!text.trim()) return { sexual: false, selfHarm: false, violence: false };
    const response = await backOff.run(() => ask(text, signal), {
      signal,
      urgency: "check",
      patienceMs: LONGEST_BACK_OFF_MS,
    });
    const parsed = answer.safeParse(await response.json().catch(() => signal?.throwIfAborted()));
    if (!parsed.success) throw new ProviderError("mistral", "invalid", "the answer held no verdict");
    const { sexual, selfharm, violence_and_threats } = parsed.data.results[0].categories;
    return { sexual, selfHarm: selfharm, violence: violence_and_threats };
  };

  return {
    classify,
    async check() {
      try {
        await classify("Good morning.");
        return [];
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        const other = error.reason === "invalid" ? "MISTRAL_MODERATION_MODEL" : "the connection";
        const suspect = error.reason === "key" ? "MISTRAL_API_KEY" : other;
        return [`Moderation gave no verdict (${error.message}). Check ${suspect}.`];
      }
    },
  };
}
