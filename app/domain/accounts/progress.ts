import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import { daysBetween, mondayOf, utcDay } from "../days";
import type { Events } from "../events";
import { tally } from "../tally";

/** How many days or weeks after signing up a cohort is looked at. */
export const COHORT_AGES = { day: [0, 1, 2, 3, 7, 14, 30], week: [0, 1, 2, 3, 4, 8, 12] };

/** Counts a step of the funnel, the first time that this account takes it. True if this was the first. */
export async function reachStep(tx: Queries, userId: string, step: "married" | "previewed" | "paid") {
  const user = await tx.user.findUnique({
    where: { id: userId },
    select: { createdAt: true, progress: true },
  });
  if (!user || user.progress?.[step]) return false;
  await tx.progress.upsert({ where: { userId }, create: { userId, [step]: true }, update: { [step]: true } });
  await tally(tx, step, user.createdAt);
  if (step === "paid" && user.progress?.previewed) await tally(tx, "converted", user.createdAt);
  return true;
}

/** A preview that is given back was never had. */
export async function forgetPreview(tx: Queries, userId: string): Promise<void> {
  const progress = await tx.progress.findUnique({
    where: { userId, previewed: true },
    select: { paid: true, user: { select: { createdAt: true } } },
  });
  if (!progress) return;
  await tx.progress.update({ where: { userId }, data: { previewed: false } });
  await tally(tx, "previewed", progress.user.createdAt, { amount: -1 });
  if (progress.paid) await tally(tx, "converted", progress.user.createdAt, { amount: -1 });
}

/** Only a user's first message of the day writes anything. */
export async function countActivity(_: Context, tx: Queries, { user, message }: Events["messageStored"]) {
  const userId = user.id;
  const activeOn = utcDay(message.createdAt);
  const [known] = await tx.$rows<{ activeOn: string | null }>(
    "SELECT activeOn FROM Progress WHERE userId = ?",
    userId,
  );
  const last = known?.activeOn ?? "";
  if (last >= activeOn) return;
  await tx.progress.upsert({ where: { userId }, create: { userId, activeOn }, update: { activeOn } });

  async function count(unit: "day" | "week", days: number, current: string, cohort: string) {
    await tally(tx, `active.${unit}`, current);
    const age = daysBetween(cohort, current) / days;
    if (COHORT_AGES[unit].includes(age)) await tally(tx, `retained.${unit}`, cohort, { label: String(age) });
  }
  const signedUpOn = utcDay(user.createdAt);
  await count("day", 1, activeOn, signedUpOn);
  if (last < mondayOf(activeOn)) await count("week", 7, mondayOf(activeOn), mondayOf(signedUpOn));
}
