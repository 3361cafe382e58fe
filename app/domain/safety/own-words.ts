import { lockUnderage, requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { checkCare } from "./care-check";
import { referralText } from "./notices";

/**
 * Gives what users write outside the chat the care that a message gets. `save` returns what to tell them,
 * and a referral is added to that, or to its refusal.
 */
export async function withCare(
  ctx: Context,
  user: User,
  text: string,
  save: () => Promise<string>,
): Promise<string> {
  const care = await checkCare(text, ctx.services.sentences);
  const withReferral = (said: string) =>
    care.crisis ? `${said} ${referralText(care.crisis, care.language)}` : said;
  try {
    if (care.saysUnder18 && user.lock !== "underage") {
      await ctx.db.$transaction((tx) => lockUnderage(tx, user, ctx.clock.now()));
      requireUnlocked(ctx.settings, { lock: "underage" });
    }
    return withReferral(await save());
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(withReferral(error.message), error.code, error.fields)
      : error;
  }
}
