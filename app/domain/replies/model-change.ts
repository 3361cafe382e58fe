import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import type { Events } from "../events";
import { modelOf } from "../his-model";
import { postNotice } from "../messages/notices";
import type { Message } from "../messages/store/read";

export const MODEL_CHANGED =
  "The AI model that writes his replies has changed, so he may sound a little different. His profile, your conversation and what he remembers are the same.";

async function announce(ctx: Context, tx: Queries, { companionId, channel }: Message): Promise<void> {
  const query = "SELECT chatModel FROM Companion WHERE id = ?";
  const [him] = await tx.$rows<{ chatModel: string | null }>(query, companionId);
  const chatModel = modelOf(ctx, him).name;
  if (!him || him.chatModel === chatModel) return;
  await tx.companion.update({ where: { id: companionId }, data: { chatModel } });
  if (!him.chatModel) return;
  const notice = {
    companionId,
    content: MODEL_CHANGED,
    channel: channel === "sms" ? channel : ("web" as const),
  };
  await postNotice(tx, notice, ctx.clock.now());
}

/** Says so before the new model's first reply. */
export const announceModelAhead = (ctx: Context, tx: Queries, { message }: Events["messageStored"]) =>
  announce(ctx, tx, message);

/** A check-in, a regeneration or a reply that waited out the restart has no message before it. */
export async function announceModelWithReply(ctx: Context, tx: Queries, event: Events["replySettled"]) {
  if (event.outcome === "sent") await announce(ctx, tx, event.reply);
}
