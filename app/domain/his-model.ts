import { randomInt } from "node:crypto";
import type { Queries } from "~/platform/database/database";
import type { Companion } from "~/platform/database/generated/client";
import type { Context } from "./context";

type Husband = Pick<Companion, "chatModel"> | null | undefined;

/** The model that he has had, while it is on offer, and otherwise the first. */
export function modelOf({ services: { chat, secondChat } }: Context, him: Husband) {
  return secondChat && secondChat.name === him?.chatModel ? secondChat : chat;
}

/** The same, for a caller that has not read his row. With one model it costs no query. */
export async function findModelOf(ctx: Context, db: Queries, where: { id: string } | { userId: string }) {
  if (!ctx.services.secondChat) return ctx.services.chat;
  return modelOf(ctx, await db.companion.findUnique({ where, select: { chatModel: true } }));
}

/** A context in which `services.chat` is his, so that whatever builds a prompt fits it to that model. */
export function withHisModel(ctx: Context, him: Husband): Context {
  return { ...ctx, services: { ...ctx.services, chat: modelOf(ctx, him) } };
}

export function drawModel({ settings, services: { chat, secondChat } }: Context): string {
  return (secondChat && randomInt(100) < (settings.SECOND_CHAT_SHARE ?? 0) ? secondChat : chat).name;
}

/** Notes the model of husbands from a release that did not, so that a later change is noticed. */
export async function noteEarlierModels({ db, services }: Context): Promise<void> {
  const where = { chatModel: null };
  if (await db.companion.count({ where }))
    await db.companion.updateMany({ where, data: { chatModel: services.chat.name } });
}
