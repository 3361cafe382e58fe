import { setImmediate as breathe } from "node:timers/promises";
import type { Queries } from "~/platform/database/database";
import type { MemoryIndex } from "~/platform/database/generated/client";
import type { RunningJob } from "../jobs";
import { pendingReply, readMessages } from "../messages/store/read";
import type { Conversation, MemoryContext } from "./conversation";
import { queueEmbedding } from "./embed";
import { insertTurns, PAST_THE_END, turnsWithoutVectors } from "./turn-table";

type Chat = Pick<Conversation, "companionId">;

const BATCH = 200;

/** Vectors are made a few at a time to save writes, and well before a message leaves the recent history. */
const VECTORS_AT_ONCE = 6;

/** Adds the words of new messages to the index. It needs no model. */
export async function indexMessages(ctx: MemoryContext, conversation: Conversation, job?: RunningJob) {
  for (let more = true; more; ) {
    more = await ctx.db.$transaction(async (tx) => {
      const full = await indexBatch(tx, conversation);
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

async function findIndex(db: Queries, { companionId }: Chat): Promise<MemoryIndex | undefined> {
  return (await db.$rows<MemoryIndex>("SELECT * FROM MemoryIndex WHERE companionId = ?", companionId))[0];
}

/** Says whether there may be more. */
export async function indexBatch(tx: Queries, conversation: Chat, embedAt?: Date): Promise<boolean> {
  const { companionId } = conversation;
  const known = await findIndex(tx, conversation);
  const messages = await unindexed(tx, conversation, known?.indexedThrough ?? 0, PAST_THE_END, BATCH);
  const last = messages.at(-1);
  if (!last) return false;

  const index = known ?? (await tx.memoryIndex.create({ data: { companionId } }));
  await insertTurns(tx, index.id, messages);
  await tx.memoryIndex.update({ where: { id: index.id }, data: { indexedThrough: last.id } });

  if ((await turnsWithoutVectors(tx, index, VECTORS_AT_ONCE)).length === VECTORS_AT_ONCE) {
    await queueEmbedding(tx, companionId, embedAt);
  }
  return messages.length === BATCH;
}

async function unindexed(db: Queries, { companionId }: Chat, after: number, end: number, limit: number) {
  // A pending reply gets its words later, so the index waits in front of it.
  const before = Math.min(end, (await pendingReply(db, companionId))?.id ?? end);
  return readMessages(db, companionId, {
    after,
    before,
    limit,
    sender: "couple",
    status: "sent",
    remembered: true,
  });
}
