import { HOUR, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { type Couple, coupleOf } from "../companions/couple";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { postNotice } from "../messages/notices";
import { findMessage, lastMessage, type Message, readMessages } from "../messages/store/read";
import { changeMessages } from "../messages/store/write";
import { actOnAgeClaim } from "../safety/age-question";
import { type CareVerdict, checkCare } from "../safety/care-check";
import { judgeContent } from "../safety/content";
import { REAL_PERSON_NOTICE } from "../safety/notices";
import { countDismissal, countReferral } from "../safety/referral-counts";
import { referralText } from "../safety/referrals";
import { tally } from "../tally";

type Cause = Pick<Message, "companionId" | "channel"> & { id?: number };

const CONTEXT = { turns: 2, lasts: 3 * HOUR };

/** Reads a message in the light of the turns before it, which are the latest unless `before` is given. */
export async function readInContext(ctx: Context, companionId: string, text: string, before?: number) {
  const reading = {
    sender: "couple",
    status: "sent",
    before,
    newestFirst: true,
    limit: CONTEXT.turns,
  } as const;
  const since = later(ctx.clock.now(), -CONTEXT.lasts);
  const earlier = (await readMessages(ctx.db, companionId, reading))
    .filter(({ createdAt }) => createdAt >= since)
    .map(({ kind, content }) => (kind === "picture" ? "[photo]" : content));
  return checkCare(ctx.services.encoder, text, earlier);
}

export async function postReferral(
  tx: Queries,
  { user }: Couple,
  cause: Cause,
  care: CareVerdict,
  now: Date,
) {
  if (!care.crisis) return;
  const { id: answersId, companionId, channel } = cause;
  const content = referralText(care.crisis, care.language, user.timeZone);
  // A refused form is not stored, so resending it would stack the same referral on the page.
  const last = channel === "sms" ? undefined : await lastMessage(tx, companionId);
  if (last?.content === content && last.card !== "dismissed") return;
  const card = care.crisis.clear ? null : "quiet";
  await postNotice(tx, { companionId, channel, kind: "referral", content, card, answersId }, now);
  await countReferral(tx, care.crisis.kind, now);
}

/** What the product itself says after a message, since a model cannot be relied on to say it. */
export async function postCareNotices(
  tx: Queries,
  couple: Couple,
  message: Message,
  care: CareVerdict,
  now: Date,
) {
  const { id, companionId, channel } = message;
  await postReferral(tx, couple, message, care, now);
  if (care.asksIfReal && !message.forgotten)
    await postNotice(tx, { companionId, channel, content: REAL_PERSON_NOTICE }, now);
  if (!care.fellBack) return;
  await enqueue(tx, { kind: "replies.check-again", subject: id, companionId });
  await tally(tx, "care.fellBack", now);
}

/** "That's not what I meant". A second press does nothing. */
export async function dismissReferral({ db }: Context, { companion }: Couple, id: number): Promise<void> {
  await db.$transaction(async (tx) => {
    const referral = await findMessage(tx, companion.id, id, { kind: "referral" });
    if (!referral || referral.card === "dismissed") return;
    await changeMessages(tx, companion.id, [id], { card: "dismissed" });
    await changeMessages(tx, companion.id, [referral.answersId ?? 0], { referred: false });
    await countDismissal(tx, referral.createdAt);
  });
}

/** Reads a message once more, after the encoder gave no answer the first time. It can only add care. */
export async function checkAgain(ctx: Context, job: RunningJob<number>): Promise<void> {
  const couple = await coupleOf(ctx.db, job.companionId);
  const message = couple && (await findMessage(ctx.db, couple.companion.id, job.subject));
  if (!message) return;
  const { id, companionId, content } = message;
  const care = await readInContext(ctx, companionId, content, id);
  if (care.fellBack) throw new Error("The encoder still gives no answer.");
  const now = ctx.clock.now();
  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    // By now it may have been answered, so even a plain claim only gets the question.
    if (care.age) await actOnAgeClaim(tx, couple.user, "unclear", now);
    if (judgeContent(content, care).explicit) await changeMessages(tx, companionId, [id], { explicit: true });
    const referrals = await readMessages(tx, companionId, { after: id, kind: "referral" });
    if (!care.crisis || referrals.some(({ answersId }) => answersId === id)) return;
    await changeMessages(tx, companionId, [id], { referred: true });
    await tx.fact.deleteMany({ where: { messageId: id, source: "said" } });
    await postReferral(tx, couple, message, care, now);
  });
}
