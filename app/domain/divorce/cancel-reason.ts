import { z } from "zod";
import type { User } from "../accounts/user";
import { CANCEL_CHOICES, type CancelChoice } from "../billing/cancel-choices";
import type { Context } from "../context";
import { utcMonth } from "../days";
import { TEXT_LIMITS } from "../limits";
import { Refusal } from "../refusal";
import { withCare } from "../safety/own-words";
import { textField, tidy } from "../text";

export const cancelReasonSchema = z.object({
  choice: z.enum(Object.keys(CANCEL_CHOICES) as CancelChoice[], "Please choose from the list").optional(),
  note: textField("Your note", TEXT_LIMITS.reason, tidy),
  skip: z.string().optional(),
});

/** Takes the answer to the question that follows a cancellation. Only the first answer to each is kept. */
export async function giveCancelReason(
  ctx: Context,
  user: User,
  { choice, note, skip }: z.output<typeof cancelReasonSchema>,
): Promise<string | undefined> {
  const stopAsking = { where: { userId: user.id, askWhy: true }, data: { askWhy: null } };
  if (skip) return void (await ctx.db.order.updateMany(stopAsking));
  if (!choice && !note) throw Refusal.of("choice", "Please choose a reason or write one, or press No thanks");
  async function save() {
    await ctx.db.$transaction(async (tx) => {
      if ((await tx.order.updateMany(stopAsking)).count === 0) return;
      await tx.cancelReason.create({
        data: { month: utcMonth(ctx.clock.now()), choice: choice ?? "other", note },
      });
    });
    return "Thank you for telling us.";
  }
  return note ? withCare(ctx, user, note, save) : save();
}
