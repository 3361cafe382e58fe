import { backOffFor } from "../back-off";
import { fetchProvider, ProviderError } from "../provider-error";
import type { ChatModel, ChatRequest } from "./chat-model";
import { completions } from "./completions";
import { isNamedForReasoning } from "./dialect";
import { isSmall } from "./model-size";
import { type Patience, watchReply } from "./watch-reply";

export interface HostedOptions {
  /** Ends in /v1. */
  baseUrl: string;
  model: string;
  apiKey?: string;
  contextTokens?: number;
  seesImages?: boolean;
  patience?: Patience;
}

interface Provider {
  provider: string;
  urlSetting: string;
  keySetting: string;
  escapeText(text: string): string;
}

const READY_FOR_MS = 5_000;

export function hostedChat(
  { provider, urlSetting, keySetting, escapeText }: Provider,
  options: HostedOptions & Required<Omit<HostedOptions, "apiKey">>,
): ChatModel {
  const { baseUrl, model, apiKey, contextTokens, seesImages, patience } = options;
  const headers: Record<string, string> = apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  let readiness: { ready: Promise<boolean>; until: number } | undefined;
  const complete = completions({ provider, baseUrl, headers, model, seesImages, escapeText });
  const backOff = backOffFor(provider, baseUrl);

  async function isUp() {
    try {
      const response = await fetchProvider(provider, `${baseUrl}/models`, { headers, timeoutMs: 3_000 });
      await response.body?.cancel();
      // Not every server lists its models, and a busy one is still up.
      return response.ok || [404, 405, 429].includes(response.status);
    } catch {
      return false;
    }
  }

  function remedy({ reason, code }: ProviderError) {
    if (reason === "key") return `Check ${keySetting}, and that its account has credit.`;
    if (reason !== "invalid") return `Check that the server is running, and that ${urlSetting} is right.`;
    const address = code === "404" && !baseUrl.endsWith("/v1") ? `${urlSetting} ends in /v1, and ` : "";
    return `Check that ${address}CHAT_MODEL names a chat model that the server has.`;
  }

  async function* stream(request: ChatRequest) {
    // Each try has its own patience, so that time spent in line is not taken for the model's silence.
    const begin = async () => {
      const rest = watchReply(provider, patience, request.signal, (signal) => complete(request, signal));
      return { first: await rest.next(), rest };
    };
    const urgency = request.background ? "background" : "usual";
    const { first, rest } = await backOff.run(begin, { signal: request.signal, urgency });
    try {
      if (!first.done) yield first.value;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }

  return {
    provider,
    name: model,
    small: isSmall(model, contextTokens),
    namedForReasoning: isNamedForReasoning(model),
    seesImages,
    contextTokens,
    stream,
    isReady() {
      if (!readiness || performance.now() > readiness.until) {
        readiness = { ready: isUp(), until: performance.now() + READY_FOR_MS };
      }
      return readiness.ready;
    },
    async check() {
      const turns = [{ role: "user" as const, text: "Say hello." }];
      const { signal } = new AbortController();
      try {
        for await (const _word of stream({ system: "", turns, maxTokens: 200, temperature: 0, signal }))
          break;
        return [];
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        return [`The chat model ${model} gave no reply (${error.message}). ${remedy(error)}`];
      }
    },
    close() {},
  };
}
