import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import type { ChatTurn } from "~/services/chat/chat-model";
import { withoutTemplateMarkup } from "~/services/chat/template-markup";
import type { Companion } from "../companions/companion";
import { stemSet } from "../memory/words";
import { isReplacedBy } from "../messages/history";
import { readWithMedia } from "../messages/store/read";

export type PastMessage = Message & { photoId: string | undefined };

const FEWEST = 10;

/**
 * At least the last ten messages before those being answered. The start stays put until there are
 * twenty, so that a model can reuse what it has already read.
 */
export async function recentHistory(
  db: Queries,
  companion: Companion,
  reply?: Message,
): Promise<PastMessage[]> {
  const filter = { before: reply?.id, sender: "couple", status: "sent", remembered: true } as const;
  const newest = (await readWithMedia(db, companion.id, { ...filter, newestFirst: true, limit: 4 * FEWEST }))
    .filter((message) => !isReplacedBy(reply, message))
    .map((message) => ({ ...message, photoId: message.media.find(({ kind }) => kind === "photo")?.id }));
  const unanswered = newest.findIndex((message) => message.sender === "husband");
  if (unanswered === -1) return newest.reverse();
  const kept = newest.slice(unanswered).filter((message) => message.id >= companion.historyFromId).length;
  return newest.slice(0, unanswered + (kept >= FEWEST && kept < 2 * FEWEST ? kept : FEWEST)).reverse();
}

export function asTurn({ sender, content, photoId }: PastMessage): ChatTurn {
  // A model copies what it sees itself do, and older messages may hold its thoughts.
  if (sender !== "user") return { role: "assistant", text: withoutTemplateMarkup(content) };
  const text = photoId ? `(sends a photo) ${content}`.trim() : content;
  return { role: "user", text };
}

/** Recall looks only before the history, so the history itself may hold the answer to a question. */
export function touchesOn(history: PastMessage[], question: string): boolean {
  const heard = stemSet(history.map((message) => message.content).join("\n"));
  const asked = [
    ...stemSet(question.replace(/\b(remember|recall|remind|names?|called|told|tell|said|say)\b/gi, "")),
  ];
  // A question with no topic of its own, such as "what did I just say?", is about the history.
  return asked.length === 0
    ? history.length > 0
    : asked.filter((stem) => heard.has(stem)).length > asked.length / 2;
}
