import type { Queries } from "~/platform/database/database";
import type { Fact } from "~/platform/database/generated/client";
import { formatted } from "./formatting/formatted";
import { dayLabel } from "./local-time";
import { findMessages, type Message } from "./store/read";
import type { QuoteView } from "./view";

/** A reply keeps where its quotes are, not their words, so that they go when those are deleted or forgotten. */
export type QuoteSource = { messageId: number; at: number } | { factId: number };

const LONGEST_QUOTE = 420;

/** A whole message, or as much of a long one as fits around the place that matched. */
export function quoted({ sender, content }: Pick<Message, "sender" | "content">, at: number): string {
  const text = sender === "user" ? content : formatted(content).text;
  if (text.length <= LONGEST_QUOTE) return text;
  const roughStart = Math.min(at - LONGEST_QUOTE / 4, text.length - LONGEST_QUOTE);
  const start = roughStart <= 0 ? 0 : text.lastIndexOf(" ", roughStart) + 1 || roughStart;
  const words = text.slice(start, start + LONGEST_QUOTE);
  const whole = start + LONGEST_QUOTE >= text.length;
  return `${start > 0 ? "…" : ""}${whole ? words : `${words.replace(/ \S*$/, "")}…`}`;
}

/** What is shown under a reply as "What he remembered". */
export async function quotesOf(db: Queries, reply: Message, timeZone: string | null): Promise<QuoteView[]> {
  const { companionId } = reply;
  const sources: QuoteSource[] = JSON.parse(reply.quotes ?? "[]");
  if (sources.length === 0) return [];
  const messageIds = sources.flatMap((source) => ("messageId" in source ? source.messageId : []));
  const factIds = sources.flatMap((source) => ("factId" in source ? source.factId : []));
  const messages = await findMessages(db, companionId, messageIds);
  const facts = await db.$rows<Fact>(
    `SELECT * FROM Fact WHERE id IN (SELECT value FROM json_each(?))
       AND NOT EXISTS (SELECT 1 FROM Fact AS newer WHERE companionId = ? AND thread = Fact.thread AND id > Fact.id)`,
    JSON.stringify(factIds),
    companionId,
  );
  return sources.flatMap((source): QuoteView | [] => {
    if ("factId" in source) {
      const fact = facts.find(({ id }) => id === source.factId);
      return fact ? { factId: fact.id, text: fact.text, day: dayLabel(fact.toldAt, timeZone) } : [];
    }
    const message = messages.find(({ id, forgotten }) => id === source.messageId && !forgotten);
    if (!message) return [];
    const view = {
      messageId: message.id,
      text: quoted(message, source.at),
      day: dayLabel(message.createdAt, timeZone),
    };
    return message.sender === "husband" ? { ...view, his: true } : view;
  });
}
