import { HOUR, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { enqueue } from "~/platform/jobs/queue";
import { type Companion, findCompanion } from "../companions/companion";
import { AI_NOTICE } from "../safety/notices";

const AI_NOTICE_EVERY = 3 * HOUR;
const GAP_BETWEEN_VISITS = HOUR;

type Notice = Pick<Message, "companionId" | "content"> & Partial<Pick<Message, "kind" | "channel">>;

/** Posts in the product's own voice. On the SMS channel it goes out as a text too. */
export async function postNotice(tx: Queries, notice: Notice, now: Date): Promise<Message> {
  const message = await tx.message.create({
    data: { kind: "notice", ...notice, sender: "system", createdAt: now },
  });
  if (message.channel === "sms") {
    await enqueue(tx, { kind: "texting.send", subject: message.id, companionId: message.companionId });
  }
  return message;
}

export async function lastMessage(db: Queries, companionId: string): Promise<Message | undefined> {
  const query = "SELECT * FROM Message WHERE companionId = ? ORDER BY id DESC LIMIT 1";
  return (await db.$rows<Message>(query, companionId))[0];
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
  if (last?.kind === "aiNotice" && last.channel !== "sms")
    await tx.message.delete({ where: { id: last.id } });
  await postNotice(tx, { companionId, content: AI_NOTICE, kind: "aiNotice", channel }, now);
  await tx.companion.update({ where: { id: companionId }, data: { aiNoticeAt: now } });
  return true;
}
