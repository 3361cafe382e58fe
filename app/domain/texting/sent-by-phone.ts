import { MINUTE } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Text } from "~/platform/database/generated/client";
import { wordsOf } from "~/services/reader/word-features";
import { lastMessage, readMessages } from "../messages/store/read";

/** How iOS, and Android after it, write a tap on a message when the other end has only SMS. */
const REACTION =
  /^(?:Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Removed an? [a-z ]+ from|(?:Reacted |Removed )?[^\p{L}\p{N}]+ (?:to|from)) [“"](.+)[”"]$/su;
/** People repeat "ok" and "love you too" themselves. */
const SHORTEST_AUTOMATIC = 25;
const AUTOMATIC_WITHIN = MINUTE;
const REACTED_TO = { messages: 20, words: 4 };

/** Words that are not his may be the user's own, and the care check must read those. */
async function quotesHim(db: Queries, companionId: string, quote: string): Promise<boolean> {
  const start = wordsOf(quote).slice(0, REACTED_TO.words).join(" ");
  const his = await readMessages(db, companionId, {
    sender: "husband",
    newestFirst: true,
    limit: REACTED_TO.messages,
  });
  return his.some(({ content }) => wordsOf(content).join(" ").includes(start));
}

/** Whether the phone wrote this text, and not its owner: a reaction, or the same automatic reply again. */
export async function sentByPhone(db: Queries, { companionId, body, createdAt }: Text): Promise<boolean> {
  const his = await lastMessage(db, companionId, { sender: "husband" });
  if (!body || !his) return false;
  const quote = REACTION.exec(body)?.[1];
  if (quote) return quotesHim(db, companionId, quote);
  const before = await lastMessage(db, companionId, { sender: "user" });
  return (
    before?.content === body &&
    before.id < his.id &&
    !before.referred &&
    body.length >= SHORTEST_AUTOMATIC &&
    +createdAt - +his.createdAt < AUTOMATIC_WITHIN
  );
}
