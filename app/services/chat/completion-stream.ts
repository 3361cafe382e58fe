import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import { ProviderError } from "../provider-error";
import { completionFailure } from "./completion-failure";

// Mistral may send a list of parts, with the model's thinking among them.
const parts = z.array(z.object({ type: z.string(), text: z.string().optional() }));

const delta = z.object({
  content: z.union([z.string().transform((text) => [{ type: "text", text }]), parts]).nullish(),
  refusal: z.unknown().optional(),
  reasoning: z.unknown().optional(),
  reasoning_content: z.unknown().optional(),
});

const chunk = z.object({
  object: z.string().optional(),
  error: z.unknown().optional(),
  choices: z
    .array(
      z.object({
        delta: delta.nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
});

const FILTERED = /^(content_filter|refusal|safety|prohibited_content|sensitive)/i;
const OUT_OF_ROOM = /^(length|model_length|max_tokens)$/i;

function readChunk(provider: string, data: string) {
  try {
    return chunk.parse(JSON.parse(data));
  } catch {
    throw new ProviderError(provider, "invalid", "the stream held something other than a completion");
  }
}

/** Each chunk of a streamed completion. Its text is "" when it holds none, as while the model thinks. */
export async function* readCompletion(provider: string, body: NonNullable<Response["body"]>) {
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) {
    if (data === "[DONE]") return;
    if (data === "") continue;
    const { object, error, choices } = readChunk(provider, data);
    if (error || object === "error") throw completionFailure(provider, 500, data);
    const { delta, finish_reason: finish } = choices?.[0] ?? {};
    if (delta?.refusal || FILTERED.test(finish ?? "")) {
      throw new ProviderError(provider, "refused", "the model declined");
    }
    if (finish === "error" || finish === "abort") {
      throw new ProviderError(provider, "unavailable", "the reply ended in an error");
    }
    const content = delta?.content ?? [];
    yield {
      text: content.map(({ type, text = "" }) => (type === "text" ? text : "")).join(""),
      thinking:
        Boolean(delta?.reasoning || delta?.reasoning_content) ||
        content.some(({ type }) => type === "thinking"),
      cutOff: OUT_OF_ROOM.test(finish ?? ""),
    };
    if (finish) return;
  }
  throw new ProviderError(provider, "unavailable", "the reply was cut off");
}
