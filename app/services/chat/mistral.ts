import { MISTRAL_CHAT_MODEL } from "~/platform/settings/models";
import type { ChatModel } from "./chat-model";
import { type HostedOptions, hostedChat } from "./hosted";

export function mistralChat({
  model = MISTRAL_CHAT_MODEL,
  // The models take far more, but every token is paid for on every reply.
  contextTokens = 32_768,
  seesImages = true,
  patience = { firstWordMs: 30_000, idleMs: 20_000 },
  ...server
}: Omit<HostedOptions, "model"> & { model?: string; apiKey: string }): ChatModel {
  return hostedChat(
    { provider: "mistral", urlSetting: "MISTRAL_API_URL", keySetting: "MISTRAL_API_KEY", escapeText: String },
    { ...server, model, contextTokens, seesImages, patience },
  );
}
