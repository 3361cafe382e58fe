import type { Queries } from "~/platform/database/database";
import { type Message, Prisma } from "~/platform/database/generated/client";
import { VECTOR_BYTES } from "~/services/sentences/vectors";
import { findMessages } from "../messages/store/read";
import { entryFor } from "./recall/entry";
import type { Page } from "./recall/scan";

export const PAST_THE_END = 2 ** 31;

/** A few milliseconds of work, after which other requests get their turn. */
export const PAGE_TURNS = 2000;

export type NewMessage = Pick<Message, "id" | "sender" | "content" | "explicit" | "createdAt">;

const keyOf = (indexId: number, messageId: number) => (BigInt(indexId) << 32n) + BigInt(messageId);

export async function insertTurns(tx: Queries, indexId: number, messages: NewMessage[]) {
  const rows = messages
    .filter(({ content }) => content !== "")
    .map((message) => Prisma.sql`(${keyOf(indexId, message.id)}, ${message.id}, ${entryFor(message)})`);
  if (rows.length === 0) return;
  await tx.$executeRaw`INSERT OR IGNORE INTO MemoryTurn (id, messageId, entry) VALUES ${Prisma.join(rows)}`;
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
  index: { id: number; companionId: string; embeddedThrough: number },
  limit: number,
): Promise<Message[]> {
  const rows = await db.$rows<{ messageId: number }>(
    "SELECT messageId FROM MemoryTurn WHERE id > ? AND id < ? AND vector IS NULL ORDER BY id LIMIT ? + 0",
    keyOf(index.id, index.embeddedThrough),
    keyOf(index.id, PAST_THE_END),
    limit,
  );
  return findMessages(
    db,
    index.companionId,
    rows.map(({ messageId }) => messageId),
  );
}
