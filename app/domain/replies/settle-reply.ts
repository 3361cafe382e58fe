import type { Queries } from "~/platform/database/database";
import { coupleOf } from "../companions/couple";
import type { Context } from "../context";
import { findModelOf } from "../his-model";
import { jobsOf } from "../jobs";
import { isReplacedBy } from "../messages/history";
import { postNoticeOnce } from "../messages/notices";
import { findMessage, type Message, readMessages } from "../messages/store/read";
import { changeMessages, removeMessages } from "../messages/store/write";
import { fixedGreeting } from "./greeting";
import { PROMPT_VERSION } from "./persona";
import { queueReply } from "./queue-reply";
import { supersede } from "./versions";

export type Outcome = Pick<Message, "content"> & {
  status: "sent" | "failed";
  firstWordMs?: number;
} & Partial<Pick<Message, "explicit" | "quotes">>;

const KEPT_EARLIER_REPLY = "He could not write a new reply just now, so his earlier one stays.";

/** A failure is shown as his apology, unless there is an earlier reply to keep, or nobody was waiting. */
async function keep(tx: Queries, reply: Message, outcome: Outcome | undefined, now: Date) {
  const { id, companionId, answersId, model, promptVersion } = reply;
  const failed = outcome?.status === "failed";
  if (reply.kind === "greeting" && (!outcome || failed)) {
    const couple = await coupleOf(tx, companionId);
    if (couple)
      await changeMessages(tx, companionId, [id], { status: "sent", content: fixedGreeting(couple) });
    return;
  }
  const since = await readMessages(tx, companionId, { after: answersId ?? id, before: id });
  const earlier = since.findLast((message) => isReplacedBy(reply, message));
  if (!outcome || (failed && (earlier || reply.kind === "checkIn"))) {
    await removeMessages(tx, companionId, [id]);
    if (failed && earlier) await postNoticeOnce(tx, { companionId, content: KEPT_EARLIER_REPLY }, now);
    return;
  }
  const { firstWordMs: _, ...written } = outcome;
  const version = (earlier?.versions ?? 0) + 1;
  await changeMessages(tx, companionId, [id], {
    ...written,
    model,
    promptVersion,
    version,
    versions: version,
    hint: null,
  });
  if (earlier) await supersede(tx, earlier, id);
}

/** Ends a pending reply, or removes it when there is no outcome, and answers whatever came meanwhile. */
export async function settleReply(
  ctx: Context,
  tx: Queries,
  userId: string,
  pending: Message,
  outcome?: Outcome,
) {
  const { name: model } = await findModelOf(ctx, tx, { id: pending.companionId });
  const reply = { ...pending, model, promptVersion: PROMPT_VERSION };
  const { id, companionId } = reply;
  const now = ctx.clock.now();
  await tx.job.deleteMany(jobsOf("replies.write", { subject: id }));
  if (!(await findMessage(tx, companionId, id, { status: "pending" }))) return;
  await keep(tx, reply, outcome, now);
  await ctx.raise(tx, "replySettled", {
    userId,
    reply,
    outcome: outcome?.status,
    firstWordMs: outcome?.firstWordMs,
  });

  const waiting = await readMessages(tx, companionId, { after: id, sender: "user", remembered: true });
  const last = waiting.at(-1);
  if (!last) return;
  const channel = waiting.some((message) => message.channel === "sms") ? "sms" : last.channel;
  await queueReply(tx, { companionId, channel, answersId: last.id }, now);
}
