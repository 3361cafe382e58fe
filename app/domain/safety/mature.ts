import type { Queries } from "~/platform/database/database";
import { lockNotice } from "../accounts/lock";
import type { User } from "../accounts/user";
import { accessOf, hasFeature } from "../billing/access";
import { alreadyComing } from "../billing/coming";
import { planWith } from "../billing/plans";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { giveBirthDate } from "./age-question";

/** Where a user stands with mature content, or the first thing in the way. */
export type MatureState =
  { is: "on" | "off" | "needs-birth-date" } | { is: "unavailable" | "needs-plan"; reason: string };

export async function matureStateOf(
  { db, clock, settings }: Pick<Context, "clock" | "settings"> & { db: Queries },
  user: User,
): Promise<MatureState> {
  if (user.lock) return { is: "unavailable", reason: lockNotice(settings, user.lock) };
  if (settings.MATURE_CONTENT === "off") {
    return { is: "unavailable", reason: `${settings.APP_NAME} does not offer NSFW content.` };
  }
  if (!hasFeature(await accessOf(db, user.id, clock.now()), "mature")) {
    const coming = await alreadyComing(db, user, clock.now(), (access) => hasFeature(access, "mature"));
    if (coming) return { is: "unavailable", reason: coming };
    return { is: "needs-plan", reason: `NSFW content comes with the ${planWith("mature")} and above.` };
  }
  if (user.nsfwEnabled) return { is: "on" };
  return { is: user.birthDate ? "off" : "needs-birth-date" };
}

export async function allowsMature(ctx: Context, user: User): Promise<boolean> {
  return user.nsfwEnabled && (await matureStateOf(ctx, user)).is === "on";
}

export async function turnMatureOff({ db }: Context, user: User): Promise<void> {
  await db.user.updateMany({ where: { id: user.id }, data: { nsfwEnabled: false } });
}

/** The date of birth is read only the first time. */
export async function turnMatureOn(ctx: Context, user: User, birthDate = ""): Promise<void> {
  const state = await matureStateOf(ctx, user);
  if ("reason" in state)
    throw new Refusal(state.reason, state.is === "needs-plan" ? "needs-plan" : "forbidden");
  if (state.is === "needs-birth-date") await giveBirthDate(ctx, user, birthDate);
  await ctx.db.user.updateMany({ where: { id: user.id, lock: null }, data: { nsfwEnabled: true } });
}
