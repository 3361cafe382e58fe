import { createHash } from "node:crypto";
import { accessOf } from "../billing/access";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { withHisModel } from "../his-model";
import { messagePage, type Place } from "../messages/history";
import { aiNoticeIsDue, postAiNoticeIfDue } from "../messages/notices";
import type { MessagePage } from "../messages/view";
import { awaitsBirthDate } from "../safety/age-question";
import { helplineText } from "../safety/referrals";
import { warmPrompt } from "./prompt";

export async function readChat(ctx: Context, { user, companion }: Couple, place?: Place) {
  const page = await messagePage(ctx, { companionId: companion.id, timeZone: user.timeZone }, place);
  const asking = await awaitsBirthDate(ctx.db, companion.id);
  return { ...page, ageQuestion: asking ? helplineText(user.timeZone) : undefined };
}

/** Lets a page and its event stream agree that they show the same messages. */
export function versionOf({ messages, ageQuestion }: MessagePage): string {
  return createHash("sha1")
    .update(JSON.stringify([messages, ageQuestion]))
    .digest("base64url");
}

/** The newest page, with the notice that he is an AI when one is due. */
export async function readLatest(ctx: Context, couple: Couple) {
  const now = ctx.clock.now();
  const page = await readChat(ctx, couple);
  const hasBegun = page.messages.length > 0;
  if (!hasBegun || !aiNoticeIsDue(couple.companion, page.newestAt, now)) return page;
  const posted = await ctx.db
    .$transaction((tx) => postAiNoticeIfDue(tx, couple.companion.id, now))
    // The header's label still says it, and a full disk must not keep anyone from reading.
    .catch((error) => ctx.log.error("chat.ai-notice", error));
  couple.companion.aiNoticeAt = now;
  return posted ? readChat(ctx, couple) : page;
}

export async function openChat(ctx: Context, couple: Couple, place: Place | undefined) {
  const access = await accessOf(ctx.db, couple.user.id, ctx.clock.now());
  const { newestAt: _, ...page } = place ? await readChat(ctx, couple, place) : await readLatest(ctx, couple);
  const writing = page.messages.some((message) => message.status === "pending");
  if (access && couple.user.nickname && !place && !writing) {
    warmPrompt(withHisModel(ctx, couple.companion), couple).catch((error) =>
      ctx.log.error("chat.warm", error),
    );
  }
  return { access, page };
}
