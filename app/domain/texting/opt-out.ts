import type { Queries } from "~/platform/database/database";
import { isMarked, mark, unmark } from "../accounts/marks";
import { postNotice } from "../messages/notices";
import { findPhone } from "./find-phone";
import { formatNumber } from "./number";
import { textStartAdvice } from "./wording";

/** Twilio blocks this number until it texts START. The mark outlives the account. */
export function isOptedOut(db: Queries, number: string): Promise<boolean> {
  return isMarked(db, "smsOptOut", number);
}

export async function setEnabled(tx: Queries, number: string, enabled: boolean) {
  const phone = await findPhone(tx, number);
  if (phone) await tx.phone.updateMany({ where: { companionId: phone.companionId }, data: { enabled } });
  return phone;
}

export async function optOut(tx: Queries, number: string, productNumber: string, now: Date): Promise<void> {
  if (await isOptedOut(tx, number)) return;
  await mark(tx, "smsOptOut", number, now);
  const phone = await setEnabled(tx, number, false);
  const content = textStartAdvice(formatNumber(productNumber));
  if (phone) await postNotice(tx, { companionId: phone.companionId, content }, now);
}

export async function optIn(tx: Queries, number: string): Promise<void> {
  await unmark(tx, "smsOptOut", number);
  await setEnabled(tx, number, true);
}
