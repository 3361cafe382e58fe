import { DateTime } from "luxon";
import { zoneNamed } from "~/platform/time-zone";
import type { Couple } from "../companions/couple";
import { dateOf } from "../companions/story-dates";

/** An evening that runs past midnight is still the same day of his life. */
const DAY_TURNS_AT = { hours: 4 };
/** How long before and after its day an occasion is worth his knowing. */
const NEAR_DAYS = 7;

const local = (at: Date, timeZone: string | null) => DateTime.fromJSDate(at, { zone: zoneNamed(timeZone) });

/** The user's date, as midnight UTC, so that two can be subtracted whatever the clocks did. */
export function dayOf(at: Date, timeZone: string | null): DateTime {
  return dateOf(local(at, timeZone).toFormat("yyyy-MM-dd"));
}

export const lifeDayOf = (at: Date, timeZone: string | null) =>
  local(at, timeZone).minus(DAY_TURNS_AT).toFormat("yyyy-MM-dd");

/** Without a date of the user's choosing, they married on the day that he was made. */
export function weddingDayOf({ user, companion }: Couple): DateTime {
  return companion.weddingDate ? dateOf(companion.weddingDate) : dayOf(companion.createdAt, user.timeZone);
}

/** "5 years", "3 months" or "12 days". */
export function spanInWords(from: DateTime, to: DateTime): string {
  const { years, months, days } = to.diff(from, ["years", "months", "days"]);
  const [count, unit] = years > 0 ? [years, "year"] : months > 0 ? [months, "month"] : [days, "day"];
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

export interface SpecialDay {
  kind: "anniversary" | "birthday";
  on: DateTime;
  /** Negative once it has passed. */
  daysAway: number;
}

/** The anniversary and the birthday, where they fall within a week of today. */
export function specialDaysNear(couple: Couple, today: DateTime): SpecialDay[] {
  const { birthday } = couple.companion;
  const wedding = weddingDayOf(couple);
  const firsts = { anniversary: wedding, birthday: birthday ? dateOf(birthday) : undefined };
  return (["anniversary", "birthday"] as const).flatMap((kind) => {
    const first = firsts[kind];
    if (!first) return [];
    // Adding years takes 29 February to the 28th where there is none.
    return [-1, 0, 1]
      .map((shift) => first.plus({ years: today.year + shift - first.year }))
      .map((on) => ({ kind, on, daysAway: on.diff(today, "days").days }))
      .filter(({ on, daysAway }) => Math.abs(daysAway) <= NEAR_DAYS && (kind === "birthday" || on > wedding));
  });
}
