import { HOUR, later } from "~/platform/clock";
import type { Context } from "../context";
import { DRAFT_LIFE, discardDraft } from "./draft";

export async function dropLeftovers({ db, clock }: Context): Promise<void> {
  const now = clock.now();
  await db.$transaction(async (tx) => {
    const stale = await tx.draft.findMany({
      where: { updatedAt: { lt: later(now, -DRAFT_LIFE) } },
      select: { userId: true },
    });
    for (const { userId } of stale) await discardDraft(tx, userId);
    // Stored for a message that a crash kept from being sent. A custom voice's sample never has a message.
    await tx.$executeRaw`DELETE FROM Media
      WHERE messageId IS NULL AND kind IN ('photo', 'recording', 'speech') AND createdAt < ${later(now, -HOUR).getTime()}
      AND NOT EXISTS (SELECT 1 FROM CustomVoice WHERE companionId = Media.companionId AND sampleId = Media.id)`;
  });
}
