import type { Queries } from "~/platform/database/database";
import { enqueueOnce } from "../../jobs";
import { lastMessage } from "./read";

/** A few tens of milliseconds of work, after which everyone else gets a turn. */
const ROWS_A_BATCH = 500;

/** Takes every message out of view at once. A job then removes the rows. */
export async function hideEverything(tx: Queries, companionId: string): Promise<void> {
  const last = await lastMessage(tx, companionId);
  if (!last) return;
  await tx.companion.update({
    where: { id: companionId },
    data: { clearedThrough: last.id, lastSittingAt: null },
  });
  await enqueueOnce(tx, { kind: "messages.remove-cleared", subject: companionId, companionId });
  tx.$announce(companionId);
}

/** Whether removing the chat takes more than one batch. */
export async function isLong(db: Queries, companionId: string): Promise<boolean> {
  const query = `SELECT 1 FROM Message WHERE companionId = ? LIMIT 1 OFFSET ${ROWS_A_BATCH}`;
  return (await db.$rows(query, companionId)).length > 0;
}

/** Says whether there may be more. */
export async function removeSomeCleared(db: Queries, companionId: string): Promise<boolean> {
  const removed = await db.$executeRaw`
    DELETE FROM Message WHERE id IN (
      SELECT id FROM Message INDEXED BY Message_companionId_id_idx
      WHERE companionId = ${companionId} AND id <= (SELECT clearedThrough FROM Companion WHERE id = ${companionId})
      LIMIT ${ROWS_A_BATCH}
    )`;
  return removed === ROWS_A_BATCH;
}
