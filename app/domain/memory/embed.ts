import { later, SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { MemoryIndex } from "~/platform/database/generated/client";
import { compact, VECTORS_VERSION } from "~/services/sentences/compact-vectors";
import type { Context } from "../context";
import { enqueueOnce, jobsOf, type RunningJob } from "../jobs";
import { findMessages } from "../messages/store/read";
import type { Conversation, MemoryContext } from "./conversation";
import { queueDrawing } from "./facts/draw";
import { passageTexts } from "./recall/passages";
import { saveVectors, turnsWithoutVectors } from "./turn-table";

/** A second or two of work, which is all that a restart can lose. */
const BATCH = 32;
const CONVERSATIONS_A_ROUND = 100;
const PAUSE_FOR_A_REPLY = 5 * SECOND;

export function queueEmbedding(tx: Queries, companionId: string, runAt?: Date): Promise<void> {
  return enqueueOnce(tx, { kind: "memory.embed", subject: companionId, companionId, runAt });
}

/** Rebuilds the vectors of another version, a few conversations at a time, and takes up what a job left. */
export async function catchUpVectors({ db }: Context): Promise<void> {
  const behind = await db.$rows<Pick<MemoryIndex, "companionId">>(
    `SELECT companionId FROM MemoryIndex WHERE version != ? OR encodedThrough < indexedThrough
     ORDER BY version = ?, indexedThrough DESC LIMIT ${CONVERSATIONS_A_ROUND}`,
    VECTORS_VERSION,
    VECTORS_VERSION,
  );
  if (behind.length === 0) return;
  await db.$transaction(async (tx) => {
    for (const { companionId } of behind) {
      await queueEmbedding(tx, companionId);
      await queueDrawing(tx, companionId);
    }
  });
}

/** The embedded chat model needs every core, so a backlog waits for a moment when no reply is being written. */
export async function embedWhenFree(
  ctx: Context,
  conversation: Conversation,
  job: RunningJob,
): Promise<void> {
  const { db, services, clock } = ctx;
  const { companionId } = conversation;
  if (services.chat.provider === "embedded" && (await db.job.count(jobsOf("replies.write"))) > 0) {
    const index = await db.memoryIndex.findUnique({ where: { companionId } });
    if (index && (await turnsWithoutVectors(db, index, BATCH)).length === BATCH) {
      return queueEmbedding(db, companionId, later(clock.now(), PAUSE_FOR_A_REPLY));
    }
  }
  await embedBatch(ctx, conversation, job);
}

/** Makes the next missing vectors, and says whether more are missing. As a job, it queues the rest. */
export async function embedBatch(
  ctx: MemoryContext,
  { companionId }: Conversation,
  job?: RunningJob,
): Promise<boolean> {
  const { db, services } = ctx;
  const index = await db.memoryIndex.findUnique({ where: { companionId } });
  const ids = index ? await turnsWithoutVectors(db, index, BATCH) : [];

  const encode = async (texts: string[]) =>
    compact(await services.encoder.embed(texts, { signal: job?.signal, background: true }));
  const ofTurns = new Map<number, Uint8Array>();
  for (const { id, content } of await findMessages(db, companionId, ids)) {
    ofTurns.set(id, await encode(passageTexts(content)));
  }

  const more = ids.length === BATCH;
  await db.$transaction(async (tx) => {
    // An import ends the job when it sets the mark back, and that mark must stand.
    if (job && !(await job.finish(tx))) return;
    if (index) await saveVectors(tx, index, ofTurns, ids.length === BATCH ? ids.at(-1) : undefined);
    if (job && more) await queueEmbedding(tx, companionId);
  });
  return more;
}
