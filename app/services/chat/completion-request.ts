import type { ChatRequest } from "./chat-model";
import type { Dialect } from "./dialect";
import { type TidyTurn, tidyPrompt } from "./tidy-prompt";

// Mistral's limit for one request.
const MAX_IMAGES = 8;

interface Recipient {
  model: string;
  seesImages: boolean;
  dialect: Dialect;
  escapeText(text: string): string;
}

function toMessage({ role, text, images }: TidyTurn) {
  if (images.length === 0) return { role, content: text };
  const pictures = images.map(({ bytes, type }) => ({
    type: "image_url",
    image_url: { url: `data:${type};base64,${Buffer.from(bytes).toString("base64")}` },
  }));
  return { role, content: text ? [{ type: "text", text }, ...pictures] : pictures };
}

export function completionRequest(
  request: ChatRequest,
  { model, seesImages, dialect, escapeText }: Recipient,
) {
  const { system, turns } = tidyPrompt(request, seesImages ? MAX_IMAGES : 0);
  const rules = system && dialect.takesSystemRole ? [{ role: "system", content: escapeText(system) }] : [];
  const messages = turns.map((turn, index) => {
    const text = index === 0 && rules.length === 0 ? `${system}\n\n${turn.text}`.trim() : turn.text;
    return toMessage({ ...turn, text: escapeText(text) });
  });
  return {
    model,
    messages: [...rules, ...messages],
    ...(dialect.lengthField && { [dialect.lengthField]: request.maxTokens }),
    ...(dialect.takesTemperature && { temperature: request.temperature }),
    ...(dialect.reasons && dialect.takesReasoningEffort && { reasoning_effort: "none" }),
    stream: true,
  };
}
