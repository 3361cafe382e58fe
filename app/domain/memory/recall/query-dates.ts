import type { DateTime } from "luxon";
import { fold } from "../words";
import { type Mention, mentionedDates } from "../written-dates";

export interface Span {
  from: number;
  to: number;
}

export interface QueryDates {
  /** The very days, weeks or months that are named. */
  periods: Span[];
  /** Around each day or week: people tell of a day on its eve or in the week after, and misremember when. */
  days: Span[];
  /** The month of each day that is named by its date. */
  months: Span[];
  /** The words that name them, folded. */
  datePhrases: string[];
}

interface DateSetting {
  now: DateTime;
  since: Date;
  nameWords: ReadonlySet<string>;
}

const MOST_DATES = 4;
const MOST_YEARS = 30;
/** A pasted page is not a question about a day, and chrono would hold everyone up over it. */
const MOST_CHARACTERS = 500;

/** The past times that a query names, in the zone of `now`. */
export function datesIn(text: string, setting: DateSetting): QueryDates {
  const asked = text.slice(-MOST_CHARACTERS);
  const isSomeone = ({ phrase }: Mention) =>
    setting.nameWords.has(phrase) && !fold(asked).includes(`in ${phrase}`);
  const mentions = mentionedDates(asked, setting.now).filter((mention) => !isSomeone(mention));
  const written = mentions.filter(({ kind }) => kind === "calendar");
  const relative = mentions.filter(({ unit }) => unit !== "year");
  // "Between May 3 and May 9, 2024" gives its year once, and "May 3 last year" gives it apart.
  const year = mentions.findLast((one) => one.givesYear && (one.kind === "calendar" || one.unit === "year"))
    ?.day.year;

  const dates: QueryDates = { periods: [], days: [], months: [], datePhrases: [] };
  for (const mention of (written.length > 0 ? written : relative).slice(0, MOST_DATES)) {
    const { unit, kind } = mention;
    const days = daysMeant(mention, year, setting).filter((day) => day <= setting.now);
    if (days.length > 0) dates.datePhrases.push(mention.phrase);
    for (const day of days) {
      dates.periods.push(periodOf(day, unit));
      if (unit === "month") continue;
      dates.days.push(between(day.minus({ days: unit === "week" ? 7 : 1 }), day.plus({ days: 8 })));
      if (kind === "calendar") dates.months.push(periodOf(day, "month"));
    }
  }
  return dates;
}

function daysMeant({ day, kind, givesYear }: Mention, year: number | undefined, { now, since }: DateSetting) {
  if (kind === "weekday") return [day > now ? day.minus({ weeks: 1 }) : day];
  if (givesYear || kind === "relative") return [day];
  if (year) return [day.set({ year })];
  const firstYear = Math.max(now.year - MOST_YEARS, new Date(since.getTime() - 86_400_000).getUTCFullYear());
  return Array.from({ length: now.year - firstYear + 1 }, (_, back) => day.set({ year: now.year - back }));
}

function periodOf(day: DateTime, unit: Mention["unit"]): Span {
  if (unit !== "weekend") return between(day.startOf(unit), day.startOf(unit).plus({ [unit]: 1 }));
  const saturday = day.startOf("week").plus({ days: 5 });
  // With the Monday, when it is told.
  return between(saturday, saturday.plus({ days: 3 }));
}

export function between(from: DateTime, to: DateTime): Span {
  return { from: from.toMillis(), to: to.toMillis() };
}
