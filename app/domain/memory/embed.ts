import type { Queries } from "~/platform/database/database";
import { packVector } from "~/services/sentences/vectors";
import { enqueueOnce, type RunningJob } from "../jobs";
import type { Conversation, MemoryContext } from "./conversation";
import { turnsWithoutVectors } from "./turn-table";

const BATCH = 128;
/** The model takes one call at a time, and a reply's query should never wait long behind these. */
const TEXTS_A_CALL = 4;

export function queueEmbedding(tx: Queries, companionId: string): Promise<void> {
  return enqueueOnce(tx, { kind: "memory.embed", subject: companionId, companionId });
}

/** Makes the next missing vectors, and says whether more are missing. As a job, it queues the rest. */
export async function embedBatch(
  ctx: MemoryContext,
  conversation: Conversation,
  job?: RunningJob,
): Promise<boolean> {
  const { companionId, names } = conversation;
  const index = await ctx.db.memoryIndex.findUnique({ where: { companionId } });
  const turns = index ? await turnsWithoutVectors(ctx.db, index, BATCH) : [];
  const facts = await ctx.db.fact.findMany({
    where: { companionId, vector: null },
    select: { id: true, text: true },
    take: BATCH,
  });
  const texts = [
    ...turns.map(({ sender, content }) => `${sender === "user" ? names.user : names.husband}: ${content}`),
    ...facts.map(({ text }) => text),
  ];
  const vectors: Uint8Array[] = [];
  for (let start = 0; start < texts.length; start += TEXTS_A_CALL) {
    const made = await ctx.services.sentences.embed(texts.slice(start, start + TEXTS_A_CALL), job?.signal);
    vectors.push(...made.map(packVector));
  }

  const more = turns.length === BATCH || facts.length === BATCH;
  await ctx.db.$transaction(async (tx) => {
    for (const [at, { id }] of turns.entries()) {
      await tx.$executeRaw`UPDATE MemoryTurn SET vector = ${vectors[at]} WHERE messageId = ${id}`;
    }
    for (const [at, { id }] of facts.entries()) {
      await tx.$executeRaw`UPDATE Fact SET vector = ${vectors[turns.length + at]} WHERE id = ${id}`;
    }
    const last = turns.at(-1);
    if (index && last) {
      const embeddedThrough = Math.min(last.id, index.indexedThrough);
      await tx.memoryIndex.updateMany({ where: { companionId }, data: { embeddedThrough } });
    }
    if ((await job?.finish(tx)) && more) await queueEmbedding(tx, companionId);
  });
  return more;
}
