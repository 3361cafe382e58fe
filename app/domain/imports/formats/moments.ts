// Finds a date and a time in a line, as apps and people write them. chrono takes a millisecond for each.
import { Info } from "luxon";
import { HOUR, MINUTE, SECOND } from "~/platform/clock";
import type { Moment } from "../view";

const LOCALES = ["en", "es", "fr", "de", "pt"];
const EARLIEST_YEAR = 1970;

const bare = (name: string) => name.toLowerCase().replace(".", "");
const namesOf = (list: typeof Info.months) =>
  LOCALES.flatMap((locale) => [list("long", { locale }), list("short", { locale })]);
const MONTHS = new Map([
  ["sept", 9],
  ...namesOf(Info.months).flatMap((names) => names.map((name, at) => [bare(name), at + 1] as const)),
]);
const WEEKDAYS = LOCALES.flatMap((locale) => Info.weekdays("long", { locale })).concat(
  Info.weekdays("short", { locale: "en" }),
);

const MONTH = `(${[...MONTHS.keys()].join("|")})\\.?`;
const ORDINAL = "(\\d\\d?)(?:st|nd|rd|th|er|\\.)?";
const DAY = new RegExp(
  `(?<![\\p{L}\\d])(?:(?:${WEEKDAYS.join("|")})\\.?,? +)?(?:${[
    "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)",
    "(\\d\\d?)([-/.]) ?(\\d\\d?)\\5 ?(\\d{4}|\\d\\d)",
    `${ORDINAL}[- ](?:de |of )?${MONTH},?[- ](?:de )?(\\d{4}|\\d\\d(?!:))`,
    `${MONTH} ${ORDINAL},? (\\d{4})`,
  ].join("|")})(?!\\d)(?:T(?=\\d)|,? (?:at|um|à|às|a las)(?= \\d))?`,
  "iu",
);
/** Also SillyTavern's "14h 56m 50s 682ms". */
const CLOCK =
  /(?<!\d)(\d\d?)(?::|h ?)(\d\d?)(?:(?::|m ?)(\d\d?)(?:\.(\d+)|s(?: ?(\d+)ms)?)?)?(?: ?([ap])\.? ?m\b\.?)?(?: ?(z\b|utc\b|gmt\b))?(?: ?([+-])(\d\d):?(\d\d))?/i;

/** Stands where a date or a time was found. */
export const FOUND = "\uFFFC";

export interface Stamp {
  /** Its midnight. Both are missing for a date that is not on the calendar. */
  day?: { monthFirst?: number; dayFirst?: number };
  clock?: { time: number; offset?: number };
  rest: string;
}

function midnight(year: string, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(Number(year) + (year.length === 2 ? 2000 : 0), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCFullYear() >= EARLIEST_YEAR ? +date : undefined;
}

function dayIn(found: string[]): Stamp["day"] {
  const [, isoYear, isoMonth, isoDay, first, mark, second, year, ...inWords] = found;
  const same = (day: number | undefined) => ({ monthFirst: day, dayFirst: day });
  if (isoYear) return same(midnight(isoYear, Number(isoMonth), Number(isoDay)));
  if (year) {
    const dayFirst = midnight(year, Number(second), Number(first));
    const monthFirst = midnight(year, Number(first), Number(second));
    return mark === "." && dayFirst ? same(dayFirst) : { monthFirst, dayFirst };
  }
  const [day, month = "", wordsYear = ""] = inWords[0] ? inWords : [inWords[4], inWords[3], inWords[5]];
  return same(midnight(wordsYear, MONTHS.get(bare(month)) ?? 0, Number(day)));
}

function clockIn(found: string[]): Stamp["clock"] {
  const [, hours, minutes, seconds = 0, fraction = 0, thousandths = 0, half, utc, sign, ...zone] = found;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const shift = sign && Number(`${sign}1`) * (Number(zone[0]) * HOUR + Number(zone[1]) * MINUTE);
  const milliseconds = Math.round(Number(`${seconds}.${fraction}`) * SECOND) + Number(thousandths);
  return {
    time: hour * HOUR + Number(minutes) * MINUTE + milliseconds,
    offset: sign ? Number(shift) : utc ? 0 : undefined,
  };
}

export function stampIn(text: string): Stamp {
  if (!/\d/.test(text)) return { rest: text };
  const spaced = text.replace(/\s+/g, " ");
  const day = DAY.exec(spaced);
  const undated = day ? spaced.replace(day[0], FOUND) : spaced;
  const time = CLOCK.exec(undated);
  const clock = time ? clockIn(time) : undefined;
  return {
    day: day ? dayIn(day) : undefined,
    clock,
    rest: time && clock ? undated.replace(time[0], FOUND) : undated,
  };
}

/** A day without a time counts from its noon, which is the same day in nearly every zone. */
export function momentOf({ day, clock }: Omit<Stamp, "rest">): Moment | undefined {
  const first = day?.monthFirst ?? day?.dayFirst;
  if (first === undefined) return undefined;
  const time = clock ? clock.time - (clock.offset ?? 0) : 12 * HOUR;
  const moment: Moment = { at: first + time };
  if ((day?.dayFirst ?? first) !== first) moment.dayFirstAt = Number(day?.dayFirst) + time;
  if (clock?.offset !== undefined) moment.exact = true;
  return moment;
}

/** Learns a file's order of day and month from the dates that can be read only one way. */
export class DateOrder {
  readonly #seen = new Set<boolean>();

  note(day: Stamp["day"]): void {
    if ((day?.monthFirst === undefined) !== (day?.dayFirst === undefined))
      this.#seen.add(day?.monthFirst === undefined);
  }

  get dayFirst(): boolean | undefined {
    return this.#seen.size === 1 ? this.#seen.has(true) : undefined;
  }
}
