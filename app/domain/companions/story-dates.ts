import { de, en, es, fr, pt } from "chrono-node";
import { DateTime } from "luxon";

const PARSERS = [en.GB, en.casual, es.casual, fr.casual, de.casual, pt.casual];
/** A leap year, so that 29 February can be read without one. */
const ANY_YEAR = 2024;

export interface TypedDate {
  year: number | undefined;
  month: number;
  day: number;
}

function inFigures(text: string): TypedDate[] | undefined {
  const parts = /^(\d{1,4})[-/. ]+(\d\d?)(?:[-/. ]+(\d{1,4}))?\.?$/.exec(text);
  if (!parts) return undefined;
  const [first, second, third] = [Number(parts[1]), Number(parts[2]), parts[3]];
  if (parts[1]?.length === 4) return [{ year: first, month: second, day: Number(third) }];
  if (third !== undefined && third.length !== 4) return [];
  const year = third === undefined ? undefined : Number(third);
  return [
    { year, month: second, day: first },
    ...(first === second ? [] : [{ year, month: first, day: second }]),
  ];
}

function inWords(text: string): TypedDate[] {
  for (const parser of PARSERS) {
    const [found] = parser.parse(text, new Date(ANY_YEAR, 2, 1));
    const { start } = found ?? {};
    // "Tomorrow" is no date to keep, and part of a date must not pass for the whole.
    if (!found || !start?.isCertain("day") || !/\d/.test(found.text)) continue;
    if (found.tags().has("result/relativeDate") || /\d/.test(text.replace(found.text, ""))) continue;
    const year = start.isCertain("year") ? Number(start.get("year")) : undefined;
    return [{ year, month: Number(start.get("month")), day: Number(start.get("day")) }];
  }
  return [];
}

/** A date as people write one, or what is wrong with it. */
export function readDate(typed: string, example: string): TypedDate | { problem: string } {
  const text = typed.normalize("NFKC").trim();
  const [date, other] = (inFigures(text) ?? inWords(text)).filter(
    ({ year = ANY_YEAR, month, day }) => day > 0 && DateTime.utc(year, month, day).isValid,
  );
  if (!date) return { problem: `Please enter a real date, such as ${example}` };
  return other ? { problem: `That could be two dates. Please name the month, as in ${example}` } : date;
}

/** "2021-03-13", or "03-13" without a year. */
export function storedDate({ year, month, day }: TypedDate): string {
  return DateTime.utc(year ?? ANY_YEAR, month, day).toFormat(year ? "yyyy-MM-dd" : "MM-dd");
}

export function dateOf(stored: string): DateTime {
  return DateTime.fromISO(stored.length > 5 ? stored : `${ANY_YEAR}-${stored}`, {
    zone: "utc",
    locale: "en-US",
  });
}

/** "13 March 2021", or "13 March". */
export const dateInWords = (stored: string) =>
  dateOf(stored).toFormat(stored.length > 5 ? "d LLLL yyyy" : "d LLLL");
