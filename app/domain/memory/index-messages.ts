import { setImmediate as breathe } from "node:timers/promises";
import type { Queries } from "~/platform/database/database";
import type { MemoryIndex } from "~/platform/database/generated/client";
import type { RunningJob } from "~/platform/jobs/queue";
import type { Conversation, MemoryContext } from "./conversation";
import { queueEmbedding } from "./embed";
import { drawFacts } from "./facts/draw";
import { insertTurns, type NewMessage, PAST_THE_END, turnsWithoutVectors } from "./turn-table";

const BATCH = 200;

/** Vectors are made a few at a time to save writes, and well before a message leaves the last ten. */
const VECTORS_AT_ONCE = 6;

/** Adds the words of new messages to the index and draws their facts. It needs no model. */
export async function indexMessages(ctx: MemoryContext, conversation: Conversation, job?: RunningJob) {
  for (let more = true; more; ) {
    more = await ctx.db.$transaction(async (tx) => {
      const full = await indexBatch(tx, conversation, ctx.clock.now());
      if (!full) await job?.finish(tx);
      return full;
    });
    if (more) await breathe();
  }
}

/** The id of the conversation's index, once it holds every message before the one given. */
export async function indexUpTo(ctx: MemoryContext, conversation: Conversation, beforeId = PAST_THE_END) {
  const index = await findIndex(ctx.db, conversation);
  const missing = await unindexed(ctx.db, conversation, index?.indexedThrough ?? 0, beforeId, 1);
  if (missing.length === 0) return index?.id;
  await indexMessages(ctx, conversation);
  return (await findIndex(ctx.db, conversation))?.id;
}

async function findIndex(db: Queries, { companionId }: Conversation): Promise<MemoryIndex | undefined> {
  return (await db.$rows<MemoryIndex>("SELECT * FROM MemoryIndex WHERE companionId = ?", companionId))[0];
}

async function indexBatch(tx: Queries, conversation: Conversation, now: Date): Promise<boolean> {
  const { companionId } = conversation;
  const known = await findIndex(tx, conversation);
  const messages = await unindexed(tx, conversation, known?.indexedThrough ?? 0, PAST_THE_END, BATCH);
  const last = messages.at(-1);
  if (!last) return false;

  const index = known ?? (await tx.memoryIndex.create({ data: { companionId } }));
  await insertTurns(tx, index.id, messages);
  // A pending reply gets its words later, so the mark waits in front of it.
  await tx.$executeRaw`
    UPDATE MemoryIndex SET indexedThrough = ifnull(
      (SELECT min(id) - 1 FROM Message INDEXED BY Message_companionId_status_idx
       WHERE companionId = ${companionId} AND status = 'pending' AND id < ${last.id}),
      ${last.id}
    ) WHERE id = ${index.id}`;

  const drewFacts = await drawFacts(tx, conversation, messages, now);
  if (drewFacts || (await turnsWithoutVectors(tx, index, VECTORS_AT_ONCE)).length === VECTORS_AT_ONCE) {
    await queueEmbedding(tx, companionId);
  }
  return messages.length === BATCH;
}

function unindexed(db: Queries, { companionId }: Conversation, after: number, before: number, limit: number) {
  // Left to itself, SQLite picks the index on status and reads the whole conversation.
  return db.$rows<NewMessage>(
    `SELECT id, sender, content, explicit, createdAt FROM Message INDEXED BY Message_companionId_id_idx
     WHERE companionId = ? AND id > ? AND id < ?
       AND sender != 'system' AND status = 'sent' AND NOT forgotten AND content != ''
       AND NOT EXISTS (SELECT 1 FROM MemoryTurn WHERE messageId = Message.id)
     ORDER BY id LIMIT ${limit}`,
    companionId,
    after,
    before,
  );
}
