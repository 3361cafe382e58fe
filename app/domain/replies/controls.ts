import { requireUnlocked } from "../accounts/lock";
import { requireAccess } from "../billing/access";
import { requireBudget } from "../billing/budget";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { jobsOf } from "../jobs";
import { characterCount, TEXT_LIMITS, tooLong } from "../limits";
import { forgetMessages, repliesTo } from "../memory/facts/forget";
import { hideEverything } from "../messages/store/clear";
import { findMessage, pendingReply } from "../messages/store/read";
import { removeMessages } from "../messages/store/write";
import { Refusal } from "../refusal";
import { AGE_QUESTION_FIRST, awaitsBirthDate } from "../safety/age-question";
import { judgeContent, profileProblem } from "../safety/content";
import { withCare } from "../safety/own-words";
import { scrubSoon } from "../scrub";
import { oneLine } from "../text";
import { queueReply } from "./queue-reply";
import { sendMessage } from "./send-message";
import { settleReply } from "./settle-reply";
import { lastSpoken } from "./versions";

/** Keeps what he has written so far. */
export async function stopReply(ctx: Context, { user, companion }: Couple): Promise<void> {
  const stopped = await ctx.db.$transaction(async (tx) => {
    const reply = await pendingReply(tx, companion.id);
    if (!reply) return undefined;
    const soFar = ctx.live.replySoFar(companion.id);
    const content = soFar?.replyId === reply.id && soFar.text && soFar.text.replace(/(?<![.!?…])$/, "…");
    const outcome = content
      ? { status: "sent" as const, content, explicit: judgeContent(content).explicit }
      : undefined;
    await settleReply(ctx, tx, user.id, reply, outcome);
    return reply;
  });
  if (stopped) ctx.live.abortReply(companion.id, stopped.id);
}

interface Wishes {
  hint?: string;
  /** Asked for on a page that would not play it, so speaking it would waste minutes. */
  silent?: boolean;
}

async function writeAnew(
  ctx: Context,
  { user, companion }: Couple,
  replyId: number | undefined,
  { hint, silent }: Wishes,
): Promise<void> {
  requireUnlocked(ctx.settings, user);
  await ctx.rates.take("message", user.id);
  await requireBudget(ctx, user.id);
  const now = ctx.clock.now();
  await ctx.db.$transaction(async (tx) => {
    await requireAccess(tx, user.id, now);
    if (await awaitsBirthDate(tx, companion.id)) throw new Refusal(AGE_QUESTION_FIRST, "forbidden");
    const last = await lastSpoken(tx, companion.id);
    if (!last || last.id !== replyId || (await pendingReply(tx, companion.id))) return;
    const answersId = last.sender === "user" ? last.id : (last.answersId ?? 0);
    const question = await findMessage(tx, companion.id, answersId, { remembered: true });
    if (!question) {
      throw new Refusal(
        "The message that he would answer was deleted or forgotten. Please send a new one.",
        "conflict",
      );
    }
    if (last.status === "failed") await removeMessages(tx, companion.id, [last.id]);
    else if (last.sender === "husband") await ctx.raise(tx, "replyRegenerated", { reply: last });
    // Asked for here, it is answered here: never by another text.
    const channel = question.channel === "voice" && !silent ? "voice" : "web";
    await queueReply(tx, { companionId: companion.id, channel, answersId, hint }, now);
  });
}

/** Has his last reply, or his apology, written anew. A second press does nothing. Resolves to any referral for the hint. */
export async function regenerate(
  ctx: Context,
  couple: Couple,
  replyId?: number,
  { hint: typedHint = "", silent }: Wishes = {},
): Promise<string> {
  const hint = oneLine(typedHint);
  if (!hint) return writeAnew(ctx, couple, replyId, { silent }).then(() => "");
  return withCare(ctx, couple.user, hint, async (care) => {
    const problem =
      characterCount(hint) > TEXT_LIMITS.hint
        ? tooLong("A hint", TEXT_LIMITS.hint)
        : profileProblem(hint, care);
    if (problem) throw Refusal.of("hint", problem);
    await writeAnew(ctx, couple, replyId, { hint, silent });
    return "";
  });
}

/** Replaces the user's last message and his answer to it. A photo stays with the new text. */
export async function editLastMessage(
  ctx: Context,
  couple: Couple,
  { id, text, key }: { id: number; text: string; key?: string },
) {
  const companionId = couple.companion.id;
  const pending = await pendingReply(ctx.db, companionId);
  await sendMessage(ctx, couple, { text, key, replacesId: id });
  if (pending?.answersId === id) ctx.live.abortReply(companionId, pending.id);
}

export async function deleteMessage({ db }: Context, { companion }: Couple, id: number): Promise<void> {
  await db.$transaction(async (tx) => {
    const message = await findMessage(tx, companion.id, id);
    if (!message || message.status === "pending") return;
    // His answer often repeats what it answers.
    await forgetMessages(tx, companion.id, await repliesTo(tx, companion.id, [id]));
    await removeMessages(tx, companion.id, [id]);
    await scrubSoon(tx);
  });
}

export async function clearChat(ctx: Context, { companion }: Couple): Promise<void> {
  const companionId = companion.id;
  await ctx.db.$transaction(async (tx) => {
    await tx.job.deleteMany(jobsOf("replies.write", { companionId }));
    await hideEverything(tx, companionId);
    await tx.companion.updateMany({ where: { id: companionId }, data: { aiNoticeAt: null, unsent: null } });
    await ctx.raise(tx, "chatCleared", { companionId });
  });
  ctx.live.abortReply(companionId);
}
