import type { User } from "../accounts/user";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { tally } from "../tally";
import { heedAgeClaim } from "./age-question";
import { type CareVerdict, checkCare } from "./care-check";
import { referralText } from "./referrals";

/**
 * Gives what users write outside the chat the care that a message gets. `save` returns what to tell them,
 * and a referral is added to that, or to its refusal. An age in what they write `asHim` is his, not theirs.
 */
export async function withCare(
  ctx: Context,
  user: User,
  text: string | { asHim: string },
  save: (care: CareVerdict) => Promise<string>,
): Promise<string> {
  const care = await checkCare(ctx.services.encoder, typeof text === "string" ? text : text.asHim);
  if (care.fellBack) {
    ctx.metrics.checksFellBack.inc();
    await tally(ctx.db, "care.fellBack", ctx.clock.now());
  }
  const withReferral = (said: string) =>
    care.crisis ? `${said} ${referralText(care.crisis, care.language, user.timeZone)}`.trim() : said;
  try {
    if (typeof text === "string") await heedAgeClaim(ctx, user, care.age);
    else if (care.age === "plain")
      throw new Refusal("He must be an adult. Please remove what describes him as under 18.");
    return withReferral(await save(care));
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(withReferral(error.message), error.code, error.fields)
      : error;
  }
}
