// Every write to a message goes through here, and tells the open pages once it is committed.
import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import type { Stretch } from "~/platform/sealing/sweep";

export type NewMessage = Pick<Message, "companionId" | "sender" | "content" | "createdAt"> &
  Partial<Omit<Message, "id">>;

type Change = Partial<Omit<Message, "id" | "companionId" | "sender" | "createdAt">>;

/** SQLite takes a limited number of values in one statement. */
const IDS_A_WRITE = 500;

export async function addMessage(tx: Queries, data: NewMessage): Promise<Message> {
  const message = await tx.message.create({ data });
  tx.$announce(data.companionId);
  return message;
}

/** Stores past messages in the order given, and returns their ids. */
export async function addMessages(tx: Queries, companionId: string, said: Omit<NewMessage, "companionId">[]) {
  const data = said.map((message) => ({ ...message, companionId }));
  const rows = await tx.message.createManyAndReturn({ data, select: { id: true } });
  tx.$announce(companionId);
  return rows.map(({ id }) => id).sort((one, other) => one - other);
}

async function inBatches(
  tx: Queries,
  companionId: string,
  ids: number[],
  write: (where: { id: { in: number[] }; companionId: string }) => Promise<{ count: number }>,
): Promise<number> {
  let written = 0;
  for (let start = 0; start < ids.length; start += IDS_A_WRITE) {
    written += (await write({ companionId, id: { in: ids.slice(start, start + IDS_A_WRITE) } })).count;
  }
  if (written > 0) tx.$announce(companionId);
  return written;
}

/** Returns how many of them were still there, as does removing. */
export function changeMessages(tx: Queries, companionId: string, ids: number[], data: Change) {
  return inBatches(tx, companionId, ids, (where) => tx.message.updateMany({ where, data }));
}

export function removeMessages(tx: Queries, companionId: string, ids: number[]) {
  return inBatches(tx, companionId, ids, (where) => tx.message.deleteMany({ where }));
}

/** Earlier releases ended a key with a hash of the content, against which a guess could be tested. */
export function dropContentHashes(tx: Queries, [after, through]: Stretch) {
  return tx.$executeRaw`UPDATE Message SET key = substr(key, 1, length(key) - 16) || id
    WHERE id > ${after} AND id <= ${through} AND typeof(content) = 'text' AND substr(key, -17, 1) = ':'`;
}

export async function attachMedia(tx: Queries, { id, companionId }: Message, mediaIds: string[]) {
  if (mediaIds.length === 0) return;
  await tx.media.updateMany({ where: { id: { in: mediaIds } }, data: { messageId: id } });
  tx.$announce(companionId);
}
