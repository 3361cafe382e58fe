import { later, SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { enqueue, enqueueOnce } from "~/platform/jobs/queue";

export const WRITE_REPLY = "replies.write";

type NewReply = Pick<Message, "companionId" | "channel"> & Partial<Pick<Message, "kind" | "answersId">>;

export async function pendingReply(db: Queries, companionId: string): Promise<Message | undefined> {
  const query = "SELECT * FROM Message WHERE companionId = ? AND status = 'pending' LIMIT 1";
  return (await db.$rows<Message>(query, companionId))[0];
}

/** Inserts his pending message and the job that writes it. A chat has one at a time. */
export async function queueReply(tx: Queries, reply: NewReply, now: Date): Promise<Message> {
  const { companionId } = reply;
  const message = await tx.message.create({
    data: { ...reply, sender: "husband", status: "pending", content: "", createdAt: now },
  });
  await enqueue(tx, { kind: WRITE_REPLY, subject: message.id, companionId });
  if (reply.channel === "voice")
    await enqueue(tx, { kind: "voice.speak-reply", subject: message.id, companionId });
  return message;
}

/** He writes first. Nothing happens while he is already writing. */
export async function startCheckIn(tx: Queries, companionId: string, channel: Message["channel"], now: Date) {
  if (await pendingReply(tx, companionId)) return undefined;
  return queueReply(tx, { companionId, channel, kind: "checkIn" }, now);
}

export type Outcome = Pick<Message, "content"> & { status: "sent" | "failed"; explicit?: boolean };

/** Ends a pending reply, or removes it when there is no outcome, and answers whatever came meanwhile. */
export async function settleReply(tx: Queries, reply: Message, outcome: Outcome | undefined, now: Date) {
  const { id, companionId } = reply;
  await tx.job.deleteMany({ where: { kind: WRITE_REPLY, subject: String(id) } });
  const where = { id, status: "pending" } as const;
  const { count } = await (outcome
    ? tx.message.updateMany({ where, data: outcome })
    : tx.message.deleteMany({ where }));
  if (count === 0) return;

  if (outcome && reply.channel === "sms")
    await enqueue(tx, { kind: "texting.send", subject: id, companionId });
  // A spoken reply is still being synthesised, and should not have to share the processor.
  const runAt = reply.channel === "voice" ? later(now, 5 * SECOND) : undefined;
  await enqueueOnce(tx, { kind: "memory.index", subject: companionId, companionId, runAt });

  const waiting = await tx.message.findMany({
    where: { companionId, id: { gt: id }, sender: "user", forgotten: false },
    orderBy: { id: "asc" },
  });
  const last = waiting.at(-1);
  if (!last) return;
  const channel = waiting.some((message) => message.channel === "sms") ? "sms" : last.channel;
  await queueReply(tx, { companionId, channel, answersId: last.id }, now);
}
