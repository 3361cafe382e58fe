import type { Queries } from "~/platform/database/database";
import { enqueue } from "../jobs";
import type { Message } from "../messages/store/read";
import { addMessage } from "../messages/store/write";
import { awaitsBirthDate } from "../safety/age-question";

type NewReply = Pick<Message, "companionId" | "channel"> &
  Partial<Pick<Message, "kind" | "answersId" | "hint">>;

/** Inserts his pending message and the jobs that write and speak it. A chat has one at a time, and none during the age question. */
export async function queueReply(tx: Queries, reply: NewReply, now: Date): Promise<void> {
  if (await awaitsBirthDate(tx, reply.companionId)) return;
  const pending = { ...reply, sender: "husband", status: "pending", content: "", createdAt: now } as const;
  const { id: subject, companionId } = await addMessage(tx, pending);
  await enqueue(tx, { kind: "replies.write", subject, companionId });
  if (reply.channel === "voice") await enqueue(tx, { kind: "voice.speak-reply", subject, companionId });
}
