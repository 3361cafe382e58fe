import { z } from "zod";
import type { Queries } from "~/platform/database/database";
import type { Feedback } from "~/platform/database/generated/client";
import { Rating, ReportReason } from "~/platform/database/generated/enums";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { findMessage, type Message } from "../messages/store/read";
import { Refusal } from "../refusal";
import { scrubSoon } from "../scrub";

export const verdictFields = {
  rating: z.enum(Rating, "Please choose a rating").optional(),
  reason: z.enum(ReportReason, "Please choose a reason from the list").optional(),
};

export type Verdict = Pick<Feedback, "rating" | "reason">;

export function feedbackOn(db: Queries, { id, version }: Message): Promise<Feedback | null> {
  return db.feedback.findFirst({ where: { messageId: id, version } });
}

/** Changes what the user says of this reply. With neither a rating nor a reason left, it takes all of it back. */
export async function giveFeedback(
  ctx: Context,
  { companion }: Couple,
  id: number,
  change: Partial<Verdict & { share: boolean }>,
): Promise<void> {
  await ctx.rates.take("message", companion.userId);
  await ctx.db.$transaction(async (tx) => {
    const reply = await findMessage(tx, companion.id, id, { sender: "husband", status: "sent" });
    if (!reply) throw new Refusal("That message is no longer in the chat.", "missing");
    const { companionId, version, model, promptVersion } = reply;
    const before = await feedbackOn(tx, reply);
    if (before) await tx.feedback.delete({ where: { id: before.id } });
    const { rating, reason, share } = {
      rating: null,
      reason: null,
      share: Boolean(before?.shared),
      ...before,
      ...change,
    };
    const verdict = { rating, reason };
    const shared = share ? reply.content : null;
    const given = rating !== null || reason !== null;
    if (change.share && !given)
      throw Refusal.of("reason", "Please rate the reply, or say what was wrong with it");
    if (given) {
      const about = { companionId, messageId: id, version, model, promptVersion };
      await tx.feedback.create({ data: { ...about, ...verdict, shared, givenAt: ctx.clock.now() } });
    }
    if (before?.shared && !(given && share)) await scrubSoon(tx);
    await ctx.raise(tx, "replyRated", { reply, before: before ?? undefined, after: verdict });
  });
}
