import type { Queries } from "~/platform/database/database";
import { type MemoryIndex, type Message, Prisma } from "~/platform/database/generated/client";
import { VECTORS_VERSION } from "~/services/sentences/compact-vectors";
import { entryFor } from "./recall/entry";

export const PAST_THE_END = 2 ** 31;

/** A few milliseconds of work, after which other requests get their turn. */
export const PAGE_TURNS = 500;

export type NewMessage = Pick<Message, "id" | "sender" | "content" | "explicit" | "createdAt">;

export const keyOf = (indexId: number, messageId: number) => (BigInt(indexId) << 32n) + BigInt(messageId);

export async function insertTurns(tx: Queries, indexId: number, messages: NewMessage[]) {
  const rows = messages
    .filter(({ content }) => content !== "")
    .map((message) => Prisma.sql`(${keyOf(indexId, message.id)}, ${message.id}, ${entryFor(message)})`);
  if (rows.length === 0) return;
  await tx.$executeRaw`INSERT OR IGNORE INTO MemoryTurn (id, messageId, entry) VALUES ${Prisma.join(rows)}`;
}

/** The ids of the oldest messages that have no vectors of this version. */
export async function turnsWithoutVectors(db: Queries, index: MemoryIndex, limit: number): Promise<number[]> {
  const rows = await db.$rows<{ messageId: number }>(
    "SELECT messageId FROM MemoryTurn WHERE id > ? AND id < ? ORDER BY id LIMIT ? + 0",
    keyOf(index.id, index.version === VECTORS_VERSION ? index.encodedThrough : 0),
    keyOf(index.id, PAST_THE_END),
    limit,
  );
  return rows.map(({ messageId }) => messageId);
}

/** Stores vectors by message id, and moves the mark to `through`, or else past all that `index` knew of. */
export async function saveVectors(
  tx: Queries,
  index: MemoryIndex,
  vectors: Map<number, Uint8Array>,
  through = Math.max(index.indexedThrough, ...vectors.keys()),
): Promise<void> {
  for (const [id, passages] of vectors) {
    await tx.$executeRaw`UPDATE MemoryTurn SET passages = ${passages}, vector = NULL WHERE messageId = ${id}`;
  }
  // With its own mark set back, the previous release would make its vectors again.
  const data = { version: VECTORS_VERSION, encodedThrough: through, embeddedThrough: 0 };
  await tx.memoryIndex.updateMany({ where: { id: index.id }, data });
}
