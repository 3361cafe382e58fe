import type { ChatModel, ChatRequest } from "~/services/chat/chat-model";
import { ProviderError } from "~/services/provider-error";
import { formatted } from "../messages/formatting/formatted";
import type { ReplyRules } from "./wording/draft";
import { ReplyFilter } from "./wording/reply-filter";

/** "User:" may stand in a thought that only its closing tag gives away, so that tag gets a moment to come. */
const WAIT_FOR_CLOSING_TAG_MS = 1000;
/** For a server that takes no limit, and a model that never stops thinking. */
const MOST_CHARACTERS = 40_000;

/** Models whose template opens a thought for them. Their words wait until it closes. */
const beginInThought = new WeakSet<ChatModel>();

/** Has the model write through the filter, shows the reply as it grows, and resolves to the whole of it. */
export async function streamReply(
  chat: ChatModel,
  request: ChatRequest,
  rules: ReplyRules,
  show: (text: string) => void,
): Promise<string> {
  const filter = new ReplyFilter(rules, beginInThought.has(chat));
  const waited = new AbortController();
  const signal = AbortSignal.any([request.signal, waited.signal]);
  let waiting: NodeJS.Timeout | undefined;
  let characters = 0;
  let cutOff = false;
  const onCutOff = () => {
    cutOff = true;
  };

  try {
    for await (const piece of chat.stream({ ...request, signal, onCutOff })) {
      show(await filter.add(piece));
      characters += piece.length;
      if (characters > MOST_CHARACTERS) cutOff = true;
      if (filter.stopped === "enough" || characters > MOST_CHARACTERS) break;
      if (filter.stopped)
        waiting ??= setTimeout(() => filter.stopped && waited.abort(), WAIT_FOR_CLOSING_TAG_MS);
    }
  } catch (error) {
    if (request.signal.aborted || !filter.stopped) throw error;
  } finally {
    clearTimeout(waiting);
  }

  const text = await filter.finish(cutOff);
  if (filter.beganInThought) beginInThought.add(chat);
  else beginInThought.delete(chat);
  if (!formatted(text).text)
    throw new ProviderError(chat.provider, "invalid", "no part of the reply was usable");
  return text;
}
