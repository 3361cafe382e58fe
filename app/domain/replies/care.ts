import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { postNotice, postNoticeOnce } from "../messages/notices";
import { findMessage, type Message } from "../messages/store/read";
import { changeMessages } from "../messages/store/write";
import { type CareVerdict, checkCare } from "../safety/care-check";
import { REAL_PERSON_NOTICE, referralText } from "../safety/notices";
import { countReferral } from "../safety/referral-counts";

type Chat = Pick<Message, "companionId" | "channel">;

export async function postReferral(
  tx: Queries,
  { companionId, channel }: Chat,
  care: CareVerdict,
  now: Date,
) {
  if (!care.crisis) return;
  const content = referralText(care.crisis, care.language);
  // A refused form is not stored, so resending it would stack the same referral on the page.
  const post = channel === "sms" ? postNotice : postNoticeOnce;
  if (await post(tx, { companionId, channel, kind: "referral", content }, now)) {
    await countReferral(tx, care.crisis, now);
  }
}

/** What the product itself says after a message, since a model cannot be relied on to say it. */
export async function postCareNotices(tx: Queries, message: Message, care: CareVerdict, now: Date) {
  const { id, companionId, channel } = message;
  await postReferral(tx, message, care, now);
  if (care.asksIfReal && !message.forgotten)
    await postNotice(tx, { companionId, channel, content: REAL_PERSON_NOTICE }, now);
  if (care.fellBack && !care.crisis)
    await enqueue(tx, { kind: "replies.check-again", subject: id, companionId });
}

/** Reads a message once more, after the model gave no answer the first time. */
export async function checkAgain(ctx: Context, job: RunningJob<number>): Promise<void> {
  const companionId = job.companionId ?? "";
  const message = await findMessage(ctx.db, companionId, job.subject);
  if (!message) return;
  const care = await checkCare(message.content, ctx.services.sentences);
  if (care.fellBack) throw new Error("The sentence model still gives no answer.");
  if (!care.crisis) return;
  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    await changeMessages(tx, companionId, [message.id], { referred: true });
    await tx.fact.deleteMany({ where: { messageId: message.id, source: "said" } });
    await postReferral(tx, message, care, ctx.clock.now());
  });
}
