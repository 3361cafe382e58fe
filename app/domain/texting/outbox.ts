import type { Queries } from "~/platform/database/database";
import type { Phone, Text } from "~/platform/database/generated/client";
import { enqueue } from "../jobs";
import { findMessages } from "../messages/store/read";

type Draft = Pick<Text, "kind"> & ({ body: string } | { messageId: number });

export async function queueText(tx: Queries, phone: Phone, draft: Draft, now: Date): Promise<void> {
  const { companionId, number } = phone;
  const text = await tx.text.create({
    data: { ...draft, companionId, number, state: "queued", createdAt: now },
  });
  await enqueue(tx, { kind: "texting.deliver", subject: text.id, companionId });
}

/** What a text is called in the quota ledger. */
export const quotaReference = (text: Pick<Text, "id">) => `text:${text.id}`;

/** One companion's texts, each with the message that holds its words, if that is still in the chat. */
export async function withMessages(db: Queries, texts: Text[]) {
  const ids = texts.flatMap(({ messageId }) => messageId ?? []);
  const messages = await findMessages(db, texts[0]?.companionId ?? "", ids);
  return texts.map((text) => ({
    ...text,
    message: messages.find(({ id }) => id === text.messageId) ?? null,
  }));
}
