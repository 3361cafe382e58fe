import { z } from "zod";
import type { Context } from "../context";
import { utcMonth } from "../days";
import { TEXT_LIMITS } from "../limits";
import { Refusal } from "../refusal";
import { textField, tidy } from "../text";
import { erase } from "./erase";

export const NO_REASON = "No reason provided";

const WRONG_WORD = "Invalid confirmation code. Please type CONFIRM_DIVORCE to proceed.";

export const divorceSchema = z.object({
  // Phones add a space after a word. The letters must be exact, since nothing can undo this.
  confirmation: z.string(WRONG_WORD).refine((typed) => typed.trim() === "CONFIRM_DIVORCE", WRONG_WORD),
  reason: textField("The reason", TEXT_LIMITS.reason, tidy),
  deleteAccount: z.string().optional(),
});

export async function divorce(
  ctx: Context,
  userId: string,
  form: z.output<typeof divorceSchema>,
): Promise<void> {
  await erase(ctx, userId, form.deleteAccount ? "deletion" : "divorce").catch((error) => {
    ctx.log.error("divorce.failed", error);
    throw new Refusal("Failed to complete divorce: nothing was erased. Please try again.", "our-fault");
  });
  const month = utcMonth(ctx.clock.now());
  await ctx.db.divorceReason.create({ data: { month, reason: form.reason || NO_REASON } });
}
