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
  for (const { _max } of await tx.text.groupBy({ by: ["number"], where, _max: { id: true } })) {
    const newest = await tx.text.findUnique({ where: { id: _max.id ?? 0 } });
    if (newest?.sid) await forgetAtProvider(tx, newest.sid);
  }
}

export async function forgetTextsOnLeaving(
  _: Context,
  tx: Queries,
  { companionId }: Events["marriageEnded"],
) {
  if (companionId) await forgetTexts(tx, companionId);
}
