import type { DateTime } from "luxon";
import { fold } from "../words";
import { mentionedDates } from "../written-dates";

const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
const COUNTS: Record<string, number> = { a: 1, an: 1, two: 2, three: 3, four: 4, six: 6 };

/** The day a plan falls on, counted from when it was told. For "next week" or "in June", the last it could be. */
export function eventDay(statement: string, told: DateTime): DateTime | undefined {
  const text = fold(statement).replace(/,? not .*/, "");
  const today = told.startOf("day");

  const written = mentionedDates(text, told).find(({ kind }) => kind === "calendar");
  if (written) {
    const named = written.givesYear ? written.day : written.day.set({ year: today.year });
    const day = named.endOf(written.unit === "month" ? "month" : "day").startOf("day");
    return day < today && !written.givesYear ? day.plus({ years: 1 }) : day;
  }
  const ordinal = Number(/\bthe (\d\d?)(?:st|nd|rd|th)\b/.exec(text)?.[1]);
  if (ordinal) return today.startOf("month").plus({ months: ordinal < today.day ? 1 : 0, days: ordinal - 1 });
  if (/\btomorrow\b/.test(text)) return today.plus({ days: text.includes("day after tomorrow") ? 2 : 1 });

  const weekday = WEEKDAYS.findIndex((name) => text.includes(name));
  if (weekday >= 0) {
    if (/\bnext week\b/.test(text)) return today.startOf("week").plus({ weeks: 1, days: weekday });
    return today.plus({ days: (weekday + 8 - today.weekday) % 7 || 7 });
  }
  const [, count = "", unit] = /\bin (\w+) (day|week|month)s?\b/.exec(text) ?? [];
  if (unit) return today.plus({ [unit]: COUNTS[count] ?? (Number(count) || 3) });
  const [, which, period] = /\b(this|next) (week|month|year)(?:end)?\b/.exec(text) ?? [];
  if (!period) return undefined;
  return today
    .plus({ [period]: which === "next" ? 1 : 0 })
    .endOf(period as "week" | "month" | "year")
    .startOf("day");
}
