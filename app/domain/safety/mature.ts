import { DateTime } from "luxon";
import type { Queries } from "~/platform/database/database";
import { lockNotice, lockUnderage } from "../accounts/lock";
import type { User } from "../accounts/user";
import { accessOf, hasFeature } from "../billing/access";
import { planWith } from "../billing/plans";
import type { Context } from "../context";
import { Refusal } from "../refusal";

/** Where a user stands with mature content, or the first thing in the way. */
export type MatureState =
  { is: "on" | "off" | "needs-birth-date" } | { is: "unavailable" | "needs-plan"; reason: string };

const ADULT = 18;
/** Outside these, a date is a slip of the hand (often this year's), and must not lock anyone. */
const BELIEVABLE = { youngest: 5, oldest: 120 };

export async function matureStateOf(
  { db, clock, settings }: Pick<Context, "clock" | "settings"> & { db: Queries },
  user: User,
): Promise<MatureState> {
  if (user.lock) return { is: "unavailable", reason: lockNotice(settings, user.lock) };
  if (settings.MATURE_CONTENT === "off") {
    return { is: "unavailable", reason: `${settings.APP_NAME} does not offer NSFW content.` };
  }
  if (!hasFeature(await accessOf(db, user.id, clock.now()), "mature")) {
    return { is: "needs-plan", reason: `NSFW content comes with the ${planWith("mature")} and above.` };
  }
  if (user.nsfwEnabled) return { is: "on" };
  return { is: user.birthDate ? "off" : "needs-birth-date" };
}

export async function turnMatureOff({ db }: Context, user: User): Promise<void> {
  await db.user.updateMany({ where: { id: user.id }, data: { nsfwEnabled: false } });
}

/** The date of birth is read only the first time. One under 18 locks the account, and is not kept. */
export async function turnMatureOn(ctx: Context, user: User, birthDate = ""): Promise<void> {
  const state = await matureStateOf(ctx, user);
  if ("reason" in state)
    throw new Refusal(state.reason, state.is === "needs-plan" ? "needs-plan" : "forbidden");
  const now = ctx.clock.now();
  if (state.is === "needs-birth-date" && ageOf(birthDate, now, user.timeZone) < ADULT) {
    await ctx.db.$transaction((tx) => lockUnderage(tx, user, now));
    throw new Refusal(lockNotice(ctx.settings, "underage"), "forbidden");
  }
  await ctx.db.user.updateMany({
    where: { id: user.id, lock: null },
    data: { nsfwEnabled: true, birthDate: state.is === "needs-birth-date" ? birthDate : undefined },
  });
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
