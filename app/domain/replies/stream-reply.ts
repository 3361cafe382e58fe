import { ownTurn } from "~/platform/own-turn";
import type { ChatModel, ChatRequest } from "~/services/chat/chat-model";
import { formatted } from "../messages/formatting/formatted";
import type { ReplyRules } from "./wording/draft";
import { ReplyFilter } from "./wording/reply-filter";

/** What stopped the reply may stand in a thought that only its closing tag gives away, so that tag gets a moment to come. */
const WAIT_FOR_CLOSING_TAG_MS = 1000;
/** For a server that takes no limit, and a model that never stops thinking. */
const MOST_CHARACTERS = 40_000;

/** Whether a model's template opened a thought for its last reply. If so, its words wait until that closes. */
const beganInThought = new WeakMap<ChatModel, boolean>();

/** Has the model write through the filter, shows the reply as it grows, and resolves to all that was kept of it. */
export async function streamReply(
  chat: ChatModel,
  request: ChatRequest,
  rules: ReplyRules,
  show: (text: string) => void,
): Promise<string> {
  const filter = new ReplyFilter(rules, beganInThought.get(chat) ?? chat.namedForReasoning);
  const waited = new AbortController();
  const signal = AbortSignal.any([request.signal, waited.signal]);
  // Asked for a line of dialogue, a small model now and then puts it in quotation marks.
  const tidy = (piece: string) => (chat.small && !request.aside ? piece.replace(/["“”]/g, "") : piece);
  let waiting: NodeJS.Timeout | undefined;
  let characters = 0;
  let cutOff = false;
  const onCutOff = () => {
    cutOff = true;
  };

  try {
    for await (const piece of chat.stream({ ...request, signal, onCutOff })) {
      await ownTurn();
      show(await filter.add(tidy(piece)));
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
  // A reply that was cut off may not have reached its closing tag.
  if (filter.beganInThought || !cutOff) beganInThought.set(chat, filter.beganInThought);
  return formatted(text).text ? text : "";
}
