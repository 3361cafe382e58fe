import type { Queries } from "~/platform/database/database";
import type { Message } from "~/platform/database/generated/client";
import { lastMessage, postNotice } from "../messages/notices";
import type { CareVerdict } from "../safety/care-check";
import { type CrisisKind, REAL_PERSON_NOTICE, referralText } from "../safety/notices";

type Chat = Pick<Message, "companionId" | "channel">;

export async function countReferral(db: Queries, kind: CrisisKind, now: Date): Promise<void> {
  const year = now.getUTCFullYear();
  await db.referralCount.upsert({
    where: { year_kind: { year, kind } },
    create: { year, kind, count: 1 },
    update: { count: { increment: 1 } },
  });
}

export async function postReferral(
  tx: Queries,
  chat: Chat,
  { crisis: kind, language }: CareVerdict,
  now: Date,
) {
  if (!kind) return;
  const content = referralText(kind, language);
  // A refused message is not stored, so resending it would stack the same referral on the page.
  if (chat.channel !== "sms" && (await lastMessage(tx, chat.companionId))?.content === content) return;
  await postNotice(tx, { ...chat, kind: "referral", content }, now);
  await countReferral(tx, kind, now);
}

export async function referredSince(db: Queries, companionId: string, messageId: number): Promise<boolean> {
  const query = "SELECT id FROM Message WHERE companionId = ? AND id > ? AND kind = 'referral'";
  return (await db.$rows(query, companionId, messageId)).length > 0;
}

/** What the product itself says after a message, since a model cannot be relied on to say it. */
export async function postCareNotices(
  tx: Queries,
  chat: Chat,
  verdict: CareVerdict,
  now: Date,
): Promise<void> {
  await postReferral(tx, chat, verdict, now);
  if (verdict.asksIfReal) await postNotice(tx, { ...chat, content: REAL_PERSON_NOTICE }, now);
}
