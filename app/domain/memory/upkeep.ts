// What memory does when the chat changes.

import { later, SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import type { Events } from "../events";
import { enqueueOnce } from "../jobs";
import { queueDrawing } from "./facts/draw";
import { indexBatch } from "./index-messages";

/** Several exchanges then share one job. Until it runs, their words are in the recent history. */
const FACTS_WAIT = 30 * SECOND;

export async function queueIndexing({ clock }: Context, tx: Queries, { reply }: Events["replySettled"]) {
  const { companionId } = reply;
  // A spoken reply is still being synthesised, and should not have to share the processor.
  const runAt = reply.channel === "voice" ? later(clock.now(), 5 * SECOND) : undefined;
  // An exchange is indexed in the reply's own transaction. Only a backlog needs a job.
  if (await indexBatch(tx, reply, runAt))
    await enqueueOnce(tx, { kind: "memory.index", subject: companionId, companionId, runAt });
  await queueDrawing(tx, companionId, later(clock.now(), FACTS_WAIT));
}

/** The index's rows go later, with their messages. Without it, nothing can reach them. */
export async function dropChatMemories(_: Context, tx: Queries, { companionId }: Events["chatCleared"]) {
  await tx.fact.deleteMany({ where: { companionId, messageId: { not: null } } });
  await tx.memoryIndex.deleteMany({ where: { companionId } });
}
