import type { Queries } from "~/platform/database/database";
import { type Message, Prisma } from "~/platform/database/generated/client";
import { VECTOR_BYTES } from "~/services/sentences/vectors";
import { entryFor } from "./recall/entry";
import type { Page } from "./recall/scan";

export const PAST_THE_END = 2 ** 31;

/** A few milliseconds of work, after which other requests get their turn. */
export const PAGE_TURNS = 2000;

export type NewMessage = Pick<Message, "id" | "sender" | "content" | "explicit" | "createdAt">;

const keyOf = (indexId: number, messageId: number) => (BigInt(indexId) << 32n) + BigInt(messageId);

export async function insertTurns(tx: Queries, indexId: number, messages: NewMessage[]) {
  const rows = messages.map(
    (message) => Prisma.sql`(${keyOf(indexId, message.id)}, ${message.id}, ${entryFor(message)})`,
  );
  await tx.$executeRaw`INSERT INTO MemoryTurn (id, messageId, entry) VALUES ${Prisma.join(rows)}`;
}

/** The next turns between two message ids. SQLite joins them up, since a row apiece costs ten times as much. */
export async function readPage(
  db: Queries,
  indexId: number,
  { after, before, withVectors }: { after: number; before: number; withVectors: boolean },
): Promise<Page | undefined> {
  const [page] = await db.$rows<{ entries: Uint8Array | null; vectors: Uint8Array | null }>(
    `SELECT CAST(group_concat(entry, '') AS BLOB) AS entries, CAST(group_concat(vector, '') AS BLOB) AS vectors
     FROM (
       SELECT entry, ${withVectors ? `ifnull(vector, zeroblob(${VECTOR_BYTES}))` : "NULL"} AS vector
       FROM MemoryTurn WHERE id > ? AND id < ? ORDER BY id LIMIT ${PAGE_TURNS}
     )`,
    keyOf(indexId, after),
    keyOf(indexId, before),
  );
  return page?.entries ? { entries: page.entries, vectors: page.vectors ?? new Uint8Array() } : undefined;
}

export async function turnsWithoutVectors(
  db: Queries,
  index: { id: number; embeddedThrough: number },
  limit: number,
): Promise<Pick<Message, "id" | "sender" | "content">[]> {
  const rows = await db.$queryRaw<Pick<Message, "id" | "sender" | "content">[]>`
    SELECT Message.id, sender, content FROM MemoryTurn CROSS JOIN Message ON Message.id = messageId
    WHERE MemoryTurn.id > ${keyOf(index.id, index.embeddedThrough)}
      AND MemoryTurn.id < ${keyOf(index.id, PAST_THE_END)} AND vector IS NULL
    ORDER BY MemoryTurn.id LIMIT ${limit}`;
  return rows.map((row) => ({ ...row, id: Number(row.id) }));
}
