import { createHash, randomUUID } from "node:crypto";
import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { lockUnderage, requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import { requireAccess } from "../billing/access";
import { type Companion, findCompanion } from "../companions/companion";
import type { Context } from "../context";
import { characterCount, TEXT_LIMITS, tooLong } from "../limits";
import { questionFrom } from "../memory/recall/recall";
import { postAiNoticeIfDue } from "../messages/notices";
import { Refusal } from "../refusal";
import { type CareVerdict, checkCare } from "../safety/care-check";
import { checkContent, forbiddenText } from "../safety/content";
import { tidy } from "../text";
import { postCareNotices, postReferral } from "./care";
import { pendingReply, queueReply } from "./queue-reply";
import { dropUnsent, keepUnsent } from "./unsent";

export interface Couple {
  user: User;
  companion: Companion;
}

export interface Incoming {
  text: string;
  /** Made by the sender. The same key and content is a repeat; the same key with other content is not. */
  key?: string;
  channel?: Message["channel"];
  /** Files that came with it. `store` runs only once the message has passed the checks that cost nothing. */
  attachment?: { bytes: Uint8Array; store(): Promise<string[]> };
  /** Runs in the message's transaction, before it is inserted. It may refuse, or name more media to attach. */
  admit?(tx: Queries): Promise<string[] | undefined>;
  /** Runs in the same transaction once the message is stored, unless it got a referral. */
  afterStored?(tx: Queries, message: Message): Promise<void>;
}

type NewMessage = Pick<Message, "companionId" | "channel" | "content"> & { key: string };

function keyOf({ key, attachment }: Incoming, content: string): string {
  const digest = createHash("sha256")
    .update(content)
    .update(attachment?.bytes ?? "");
  return `${key?.slice(0, 64) || randomUUID()}:${digest.digest("base64url").slice(0, 16)}`;
}

/** The checks that cost nothing come before moderation. Access is checked again in the transaction. */
async function requireSendable(ctx: Context, user: User, content: string, incoming: Incoming) {
  requireUnlocked(ctx.settings, user);
  if (content === "" && !incoming.attachment) throw Refusal.of("message", "Please type a message first");
  if (characterCount(content) > TEXT_LIMITS.message) {
    throw Refusal.of("message", tooLong("A message", TEXT_LIMITS.message));
  }
  await requireAccess(ctx.db, user.id, ctx.clock.now());
  await ctx.rates.take("message", user.id);
  await ctx.meter.requireBudget(user.id);
}

async function screen(ctx: Context, { user, companion }: Couple, content: string, incoming: Incoming) {
  await requireSendable(ctx, user, content, incoming);
  ctx.questions.ask(companion.id, questionFrom(ctx, content));
  const verdict = await checkContent(content, ctx.services.moderation);
  if (verdict.forbidden) throw Refusal.of("message", forbiddenText(verdict.forbidden));
  return verdict;
}

async function storedAlready(db: Queries, { companionId, key }: NewMessage): Promise<Message | undefined> {
  const query = "SELECT * FROM Message WHERE companionId = ? AND key = ?";
  return (await db.$rows<Message>(query, companionId, key))[0];
}

/** A text cannot be handed back to its sender as a form can, so it is kept, out of every prompt. */
async function afterRefusal(ctx: Context, message: NewMessage, care: CareVerdict): Promise<void> {
  const { companionId, channel } = message;
  if (channel !== "sms" && !care.crisis) return;
  const now = ctx.clock.now();
  await ctx.db.$transaction(async (tx) => {
    if (!(await findCompanion(tx, companionId))) return;
    if (channel === "sms") {
      if (await storedAlready(tx, message)) return;
      await tx.message.create({ data: { ...message, sender: "user", forgotten: true, createdAt: now } });
    }
    await postReferral(tx, { companionId, channel }, care, now);
  });
}

/** The one way in for a message from the web, a recording or a text. Throws a Refusal if it gets no reply. */
export async function sendMessage(
  ctx: Context,
  { user, companion }: Couple,
  incoming: Incoming,
): Promise<Message> {
  const { db, services } = ctx;
  const content = tidy(incoming.text);
  const chat = { companionId: companion.id, channel: incoming.channel ?? "web" };
  const message = { ...chat, content, key: keyOf(incoming, content) };
  const repeat = await storedAlready(db, message);
  if (repeat) return repeat;

  // Moderation runs beside the care check. A refusal waits for that, so that a referral still shows.
  const caring = checkCare(content, services.sentences);
  const screening = screen(ctx, { user, companion }, content, incoming);
  screening.catch(() => {});
  const care = await caring;
  let mediaIds: string[] = [];
  try {
    if (care.saysUnder18 && user.lock !== "underage") {
      await db.$transaction((tx) => lockUnderage(tx, user, ctx.clock.now()));
      requireUnlocked(ctx.settings, { lock: "underage" });
    }
    const verdict = await screening;
    mediaIds = (await incoming.attachment?.store()) ?? [];

    return await db.$transaction(async (tx) => {
      const twin = await storedAlready(tx, message);
      if (twin) return twin;
      if (!(await findCompanion(tx, companion.id))) {
        throw new Refusal("No husband persona found. Please create one first.", { status: 404 });
      }
      const now = ctx.clock.now();
      await requireAccess(tx, user.id, now);
      const attached = [...mediaIds, ...((await incoming.admit?.(tx)) ?? [])];
      await postAiNoticeIfDue(tx, companion.id, now, chat.channel === "sms" ? "sms" : "web");
      const stored = await tx.message.create({
        data: { ...message, sender: "user", explicit: verdict.explicit, createdAt: now },
      });
      if (attached.length > 0) {
        await tx.media.updateMany({ where: { id: { in: attached } }, data: { messageId: stored.id } });
      }
      if (companion.unsent && chat.channel === "web") await dropUnsent(tx, user.id);
      await postCareNotices(tx, chat, care, now);
      if (!care.crisis) await incoming.afterStored?.(tx, stored);
      if (!(await pendingReply(tx, companion.id)))
        await queueReply(tx, { ...chat, answersId: stored.id }, now);
      return stored;
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await afterRefusal(ctx, message, care);
    if (error.status === 402 && chat.channel !== "sms") await keepUnsent(db, companion, content);
    throw error;
  } finally {
    if (mediaIds.length > 0) await db.media.deleteMany({ where: { id: { in: mediaIds }, messageId: null } });
    ctx.live.changed(companion.id);
  }
}
