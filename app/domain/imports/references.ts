// A message names the one that it answers, and those that it quotes, by their ids. These follow a move.
import type { Queries } from "~/platform/database/database";
import type { QuoteSource } from "../messages/quotes";
import { findMessages, type Message } from "../messages/store/read";
import { changeMessages } from "../messages/store/write";
import type { Placing } from "./placing";

const sourcesOf = ({ quotes }: Message): QuoteSource[] => JSON.parse(quotes ?? "[]");

export function withNewIds(message: Message, ids: Map<number, number>): Message {
  const { id, answersId, quotes } = message;
  const renewed = (old: number) => ids.get(old) ?? old;
  const sources = sourcesOf(message).map((one) =>
    "messageId" in one ? { ...one, messageId: renewed(one.messageId) } : one,
  );
  return {
    ...message,
    id: renewed(id),
    answersId: answersId && renewed(answersId),
    quotes: quotes && JSON.stringify(sources),
  };
}

/** Mends what referred to this step's messages, and notes what these refer to that may move later. */
export async function followMoves(
  tx: Queries,
  { couple, row, summary }: Placing,
  moved: Message[],
  ids: Map<number, number>,
): Promise<void> {
  const companionId = couple.companion.id;
  const referring = summary.referring ?? {};
  const stale = [...ids.keys()].flatMap((old) => referring[old] ?? []);
  for (const message of await findMessages(tx, companionId, stale)) {
    const { answersId, quotes } = withNewIds(message, ids);
    await changeMessages(tx, companionId, [message.id], { answersId, quotes });
  }
  for (const old of ids.keys()) delete referring[old];
  for (const message of moved) {
    const quoted = sourcesOf(message).map((one) => ("messageId" in one ? one.messageId : null));
    for (const old of [message.answersId, ...quoted]) {
      if (old && old <= Number(row.floorId)) referring[old] = [...(referring[old] ?? []), message.id];
    }
  }
  summary.referring = referring;
}
