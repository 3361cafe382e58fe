import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import type { Events } from "../events";
import { enqueue } from "../jobs";

/** The job holds the id of one text, from which Twilio finds the rest: no number has to be kept for it. */
export function forgetAtProvider(db: Queries, sid: string): Promise<void> {
  return enqueue(db, { kind: "texting.forget", subject: sid });
}

/** Has Twilio delete its copies of the texts. Call it in the transaction that deletes ours. */
export async function forgetTexts(tx: Queries, companionId: string): Promise<void> {
  const where = { companionId, sid: { not: null } };
  const texts = await tx.text.findMany({
    where,
    select: { number: true, sid: true },
    orderBy: { id: "asc" },
  });
  // Without its key a number is blank, and each text is then asked for.
  const newest = new Map(texts.map(({ number, sid }) => [number || sid, sid as string]));
  for (const sid of newest.values()) await forgetAtProvider(tx, sid);
}

export async function forgetTextsOnLeaving(
  _: Context,
  tx: Queries,
  { companionId }: Events["marriageEnded"],
) {
  if (companionId) await forgetTexts(tx, companionId);
}
