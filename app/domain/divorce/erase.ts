import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import { scrubSoon } from "../scrub";
import { personalTables } from "./tables";

export type Extent = "divorce" | "deletion";

/** What the user told him about themselves lives on their own row, and goes with him. */
const UNTOLD = {
  nickname: null,
  pronouns: null,
  aboutMe: null,
  talkStyle: null,
  replyLength: "short",
  nsfwEnabled: false,
} as const;

export async function deleteRows(tx: Queries, userId: string, extent: Extent): Promise<void> {
  await tx.companion.deleteMany({ where: { userId } });
  for (const [table, { rows, erasedBy, cascades }] of personalTables()) {
    if (erasedBy === "divorce" && !cascades)
      await tx.$executeRawUnsafe(`DELETE FROM "${table}" WHERE ${rows}`, userId);
  }
  if (extent === "deletion") await tx.user.deleteMany({ where: { id: userId } });
  else await tx.user.updateMany({ where: { id: userId }, data: UNTOLD });
}

/** Erases the marriage, or the whole account, and stops renewal. Jobs then remove the files and the last traces. */
export async function erase(ctx: Context, userId: string, extent: Extent): Promise<void> {
  const companionId = await ctx.db.$transaction(async (tx) => {
    const companionId = (await tx.companion.findUnique({ where: { userId } }))?.id;
    await ctx.raise(tx, "marriageEnded", { userId, companionId });
    await deleteRows(tx, userId, extent);
    await scrubSoon(tx, "erasure");
    if (companionId) tx.$announce(companionId);
    return companionId;
  });
  if (companionId) ctx.live.abortReply(companionId);
}
