import { HOUR, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { type Companion, findCompanion } from "../companions/companion";
import { enqueue } from "../jobs";
import { AI_NOTICE } from "../safety/notices";
import { lastMessage } from "./store/read";
import { addMessage, removeMessages } from "./store/write";

const AI_NOTICE_EVERY = 3 * HOUR;
const GAP_BETWEEN_VISITS = HOUR;

type Notice = Pick<Message, "companionId" | "content"> &
  Partial<Pick<Message, "kind" | "channel" | "card" | "answersId">>;

/** Posts in the product's own voice. On the SMS channel it goes out as a text too. */
export async function postNotice(tx: Queries, notice: Notice, now: Date): Promise<Message> {
  const message = await addMessage(tx, { kind: "notice", ...notice, sender: "system", createdAt: now });
  if (message.channel === "sms") {
    await enqueue(tx, { kind: "texting.send", subject: message.id, companionId: message.companionId });
  }
  return message;
}

/** Posts nothing when the chat already ends with these words. */
export async function postNoticeOnce(tx: Queries, notice: Notice, now: Date): Promise<Message | undefined> {
  const last = await lastMessage(tx, notice.companionId);
  return last?.content === notice.content ? undefined : postNotice(tx, notice, now);
}

export function aiNoticeIsDue(
  { aiNoticeAt }: Companion,
  lastMessageAt: Date | undefined,
  now: Date,
): boolean {
  if (!aiNoticeAt || aiNoticeAt <= later(now, -AI_NOTICE_EVERY)) return true;
  return lastMessageAt !== undefined && lastMessageAt <= later(now, -GAP_BETWEEN_VISITS);
}

/** Says that he is an AI at the start of a visit and every three hours. Call it before a new message. */
export async function postAiNoticeIfDue(
  tx: Queries,
  companionId: string,
  now: Date,
  channel?: Message["channel"],
) {
  const companion = await findCompanion(tx, companionId);
  const last = await lastMessage(tx, companionId);
  if (!companion || !aiNoticeIsDue(companion, last?.createdAt, now)) return false;
  // Visits in which nothing was said leave one notice, not a pile.
  if (last?.kind === "aiNotice" && last.channel !== "sms") await removeMessages(tx, companionId, [last.id]);
  await postNotice(tx, { companionId, content: AI_NOTICE, kind: "aiNotice", channel }, now);
  await tx.companion.update({ where: { id: companionId }, data: { aiNoticeAt: now } });
  return true;
}
