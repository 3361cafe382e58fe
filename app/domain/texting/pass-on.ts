import type { Queries } from "~/platform/database/database";
import type { Text } from "~/platform/database/generated/client";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { enqueue, type RunningJob } from "../jobs";
import { postNotice } from "../messages/notices";
import { lastMessage, sentWithKey } from "../messages/store/read";
import { Refusal } from "../refusal";
import { sendMessage } from "../replies/send-message";
import { asksToStop, commandIn } from "./keywords";
import { announcePauseOnce, pauseOf } from "./pause";
import { stopAsAsked } from "./receive";
import { sentByPhone } from "./sent-by-phone";
import { EMPTY_TEXT, mediaText, TEXTS_TURNED_OFF } from "./wording";

function oldestWaiting(db: Queries, companionId: string) {
  return db.text.findFirst({
    where: { companionId, state: "waiting" },
    orderBy: { id: "asc" },
    include: { companion: { include: { user: true } } },
  });
}

/** A keyword was obeyed on arrival. Other words wait for the reader, and a START may have come since. */
async function obeyIfAskedToStop(
  ctx: Context,
  { id, companionId, number, createdAt }: Text,
  body: string,
): Promise<boolean> {
  if (commandIn(body, { optedOut: false }) === "askedToStop") return true;
  const previous = await lastMessage(ctx.db, companionId, { sender: "husband", status: "sent" });
  if (!(await asksToStop(ctx.services.encoder, body, previous && [previous.content]))) return false;
  await ctx.db.$transaction(async (tx) => {
    // By time, since a text whose webhook was missed is stored after newer ones.
    const newer = [{ createdAt: { gt: createdAt } }, { createdAt, id: { gt: id } }];
    const since = await tx.text.findMany({ where: { companionId, kind: "incoming", OR: newer } });
    const restarted = since.some((text) => commandIn(text.body ?? "", { optedOut: false }) === "start");
    if (!restarted && (await tx.phone.count({ where: { companionId, number } })))
      await stopAsAsked(ctx, tx, number);
  });
  return true;
}

/** Resolves to what the product has to say about the text, if anything. A refused text is stored all the same. */
async function sendToChat(ctx: Context, couple: Couple, text: Text) {
  const { body, sid, hasMedia } = text;
  const aboutMedia = hasMedia ? mediaText(ctx.settings) : undefined;
  if (!body) return aboutMedia ?? EMPTY_TEXT;
  const refusal = (await obeyIfAskedToStop(ctx, text, body)) ? new Refusal(TEXTS_TURNED_OFF) : undefined;
  try {
    await sendMessage(ctx, couple, { text: body, key: `${sid}`, channel: "sms", refusal });
    return aboutMedia;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** During a pause, its one announcement stands for every other remark. */
async function remark(ctx: Context, tx: Queries, companionId: string, content: string) {
  const now = ctx.clock.now();
  const phone = await tx.phone.findUnique({
    where: { companionId },
    include: { companion: { select: { user: true } } },
  });
  // A newer START has overtaken the request to stop.
  if (phone?.enabled && content === TEXTS_TURNED_OFF) return;
  const pause = phone?.enabled && (await pauseOf(tx, ctx.settings, phone.companion.user, now));
  if (pause) await announcePauseOnce(tx, ctx.settings, phone, pause, now);
  else await postNotice(tx, { companionId, content, channel: phone?.enabled ? "sms" : "web" }, now);
}

/** Hands the oldest waiting text to the path that every message takes. */
export async function passTextOn(ctx: Context, job: RunningJob): Promise<void> {
  const companionId = job.subject;
  const text = await oldestWaiting(ctx.db, companionId);
  if (!text) return;
  const { user, ...companion } = text.companion;
  // An answer would spend a text, and could go round for ever.
  const unanswered = await sentByPhone(ctx.db, text);
  const toSay = !unanswered && (await sendToChat(ctx, { user, companion }, text));

  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    const [message] = await sentWithKey(tx, companionId, `${text.sid}`);
    const body = text.body && !unanswered ? null : (text.body ?? "");
    const data = { state: "received", body, messageId: message?.id } as const;
    await tx.text.update({ where: { id: text.id }, data });
    if (toSay) await remark(ctx, tx, companionId, toSay);
    if (await oldestWaiting(tx, companionId))
      await enqueue(tx, { kind: "texting.pass-on", subject: companionId, companionId });
  });
}
