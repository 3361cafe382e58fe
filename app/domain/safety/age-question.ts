import { DateTime } from "luxon";
import type { Queries } from "~/platform/database/database";
import { lockNotice, lockUnderage, requireUnlocked } from "../accounts/lock";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { tally } from "../tally";
import type { AgeClaim } from "./age-claim";

export const AGE_QUESTION_FIRST = "Please give your date of birth in the chat first.";

const ADULT = 18;
/** Outside these, a date is a slip of the hand (often this year's), and must not lock anyone. */
const BELIEVABLE = { youngest: 5, oldest: 120 };

/** Whether his replies wait for the user's date of birth. */
export async function awaitsBirthDate(db: Queries, companionId: string): Promise<boolean> {
  const query = `SELECT 1 FROM Companion JOIN User ON User.id = userId
    WHERE Companion.id = ? AND ageAskedAt IS NOT NULL AND birthDate IS NULL`;
  return (await db.$rows(query, companionId)).length > 0;
}

async function tellOpenPages(tx: Queries, userId: string): Promise<void> {
  const companion = await tx.companion.findUnique({ where: { userId } });
  if (companion) tx.$announce(companion.id);
}

/** A plain claim locks. An unclear one gets the question, unless a date of birth was given already. */
export async function actOnAgeClaim(tx: Queries, user: User, claim: AgeClaim, now: Date): Promise<void> {
  if (user.lock === "underage") return;
  if (claim === "plain") await lockUnderage(tx, user, now);
  else {
    const { count } = await tx.user.updateMany({
      where: { id: user.id, birthDate: null, ageAskedAt: null },
      data: { ageAskedAt: now },
    });
    if (count) await tally(tx, "care.ageQuestion", now);
  }
  await tellOpenPages(tx, user.id);
}

/** Acts on what was just written, and refuses it if that locked the account. */
export async function heedAgeClaim(ctx: Context, user: User, claim: AgeClaim | undefined): Promise<void> {
  if (!claim) return;
  await ctx.db.$transaction((tx) => actOnAgeClaim(tx, user, claim, ctx.clock.now()));
  if (claim === "plain") requireUnlocked(ctx.settings, { lock: "underage" });
}

/** Only the first date counts. One under 18 locks the account, and is not kept. */
export async function giveBirthDate(ctx: Context, user: User, birthDate: string): Promise<void> {
  requireUnlocked(ctx.settings, user);
  if (user.birthDate) return;
  const now = ctx.clock.now();
  const adult = ageOf(birthDate, now, user.timeZone) >= ADULT;
  await ctx.db.$transaction(async (tx) => {
    if (adult)
      await tx.user.updateMany({ where: { id: user.id, lock: null, birthDate: null }, data: { birthDate } });
    else await lockUnderage(tx, user, now);
    await tellOpenPages(tx, user.id);
  });
  if (!adult) throw new Refusal(lockNotice(ctx.settings, "underage"), "forbidden");
}

function ageOf(birthDate: string, now: Date, timeZone: string | null): number {
  if (birthDate === "") throw Refusal.of("birthDate", "Please enter your date of birth");
  const born = DateTime.fromFormat(birthDate, "yyyy-MM-dd", { zone: "utc" });
  if (!born.isValid) throw Refusal.of("birthDate", "Please enter a real date, such as 1985-03-27");
  const today = DateTime.fromJSDate(now, { zone: timeZone ?? "utc" });
  const age = today.year - born.year - Number(today.toFormat("MMdd") < born.toFormat("MMdd"));
  if (age < BELIEVABLE.youngest || age > BELIEVABLE.oldest) {
    throw Refusal.of("birthDate", "Please check the year of your birth");
  }
  return age;
}
