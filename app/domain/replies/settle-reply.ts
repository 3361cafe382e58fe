import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import { jobsOf } from "../jobs";
import { isReplacedBy } from "../messages/history";
import { postNoticeOnce } from "../messages/notices";
import { findMessage, type Message, readMessages } from "../messages/store/read";
import { changeMessages, removeMessages } from "../messages/store/write";
import { scrubSoon } from "../scrub";
import { queueReply } from "./queue-reply";

export type Outcome = Pick<Message, "content"> & { status: "sent" | "failed" } & Partial<
    Pick<Message, "explicit" | "quotes">
  >;

const KEPT_EARLIER_REPLY = "He could not write a new reply just now, so his earlier one stays.";

/** A failure is shown as his apology, unless there is an earlier reply to keep, or nobody was waiting. */
async function keep(tx: Queries, reply: Message, outcome: Outcome | undefined, now: Date) {
  const { id, companionId, answersId } = reply;
  const since = await readMessages(tx, companionId, { after: answersId ?? id, before: id });
  const earlier = since.filter((message) => isReplacedBy(reply, message)).map((message) => message.id);
  const failed = outcome?.status === "failed";
  if (!outcome || (failed && (earlier.length > 0 || reply.kind === "checkIn"))) {
    await removeMessages(tx, companionId, [id]);
    if (failed && earlier.length > 0)
      await postNoticeOnce(tx, { companionId, content: KEPT_EARLIER_REPLY }, now);
    return;
  }
  await changeMessages(tx, companionId, [id], outcome);
  if (await removeMessages(tx, companionId, earlier)) await scrubSoon(tx);
}

/** Ends a pending reply, or removes it when there is no outcome, and answers whatever came meanwhile. */
export async function settleReply(
  ctx: Context,
  tx: Queries,
  userId: string,
  reply: Message,
  outcome?: Outcome,
) {
  const { id, companionId } = reply;
  const now = ctx.clock.now();
  await tx.job.deleteMany(jobsOf("replies.write", { subject: id }));
  if (!(await findMessage(tx, companionId, id, { status: "pending" }))) return;
  await keep(tx, reply, outcome, now);
  await ctx.raise(tx, "replySettled", { userId, reply, outcome: outcome?.status });

  const waiting = await readMessages(tx, companionId, { after: id, sender: "user", remembered: true });
  const last = waiting.at(-1);
  if (!last) return;
  const channel = waiting.some((message) => message.channel === "sms") ? "sms" : last.channel;
  await queueReply(tx, { companionId, channel, answersId: last.id }, now);
}
