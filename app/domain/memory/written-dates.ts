import { setImmediate as breathe } from "node:timers/promises";
import { Chrono, type Component, de, en, es, fr, type ParsedResult, pt } from "chrono-node";
import type { DateTime } from "luxon";
import { datePhrasesIn } from "./date-phrases";
import { type Language, likelyLanguages } from "./language";
import { fold } from "./words";

export interface Mention {
  /** The words that name it, folded. */
  phrase: string;
  /** A day within it. Where no year or week is given, the nearest. */
  day: DateTime;
  unit: "day" | "weekend" | "week" | "month" | "year";
  /** "7 May" is on the calendar, and "yesterday" is relative. */
  kind: "calendar" | "weekday" | "relative";
  givesYear: boolean;
}

const MONTH_FIRST_ZONES = /^(America\/|US\/|Pacific\/Honolulu|UTC$)/;
const WEEK = /week|semana|semaine|woche/;
/** chrono would take "sat", "mar" and "so" for weekdays. */
const SHORTEST_WEEKDAY = 5;

function kindOf(result: ParsedResult, phrase: string): Pick<Mention, "unit" | "kind"> | undefined {
  const gives = (part: Component) => result.start.isCertain(part);
  const tags = result.tags();
  // "For two hours".
  if (tags.has("result/relativeDateAndTime")) return undefined;
  if (phrase.includes("weekend")) return { unit: "weekend", kind: "weekday" };
  if (gives("weekday") && !gives("day")) {
    return phrase.length >= SHORTEST_WEEKDAY ? { unit: "day", kind: "weekday" } : undefined;
  }
  if (WEEK.test(phrase)) return { unit: "week", kind: "relative" };
  if (gives("month")) {
    const counted = tags.has("result/relativeDate") || (gives("year") && !/\d/.test(phrase));
    return { unit: gives("day") ? "day" : "month", kind: counted ? "relative" : "calendar" };
  }
  if (gives("year")) return { unit: "year", kind: "relative" };
  return phrase.startsWith("this ") ? { unit: "day", kind: "relative" } : undefined;
}

function parse(text: string, language: Language, now: DateTime): Mention[] {
  const dayFirst = language === "en" && !MONTH_FIRST_ZONES.test(now.zoneName ?? "UTC");
  const parser = dayFirst ? en.GB : { en, es, fr, de, pt }[language].casual;
  // chrono counts some phrases in the server's zone, so it is given noon there on the user's date.
  const noon = new Date(now.year, now.month - 1, now.day, 12);
  return parser.parse(text, noon).flatMap((result) => {
    const phrase = fold(result.text);
    const kind = kindOf(result, phrase);
    if (!kind) return [];
    return [result.start, result.end].flatMap((date) => {
      const [year, month, day] = [date?.get("year"), date?.get("month"), date?.get("day")];
      if (!date || !year || !month || !day) return [];
      const givesYear = date.isCertain("year");
      return { ...kind, phrase, givesYear, day: now.set({ year, month, day }).startOf("day") };
    });
  });
}

function mentionsInLanguage(text: string, language: Language, now: DateTime): Mention[] {
  const read = parse(text, language, now);
  if (language === "en") return read;
  const translated = datePhrasesIn(fold(text), language)
    .filter(({ phrase }) => !read.some((mention) => mention.phrase.includes(phrase)))
    .flatMap(({ phrase, english }) => parse(english, "en", now).map((mention) => ({ ...mention, phrase })));
  // chrono finds "hier" in "avant-hier".
  const whole = read.filter(({ phrase }) => !translated.some((mention) => mention.phrase.includes(phrase)));
  return [...whole, ...translated];
}

/** Compiling chrono's patterns takes a third of a second, which would otherwise hold up everyone at the first reply. */
export async function compileDatePatterns(): Promise<void> {
  for (const parser of [...en.casual.parsers, ...en.GB.parsers]) {
    const alone = new Chrono({ parsers: [parser], refiners: [] });
    // V8 compiles a pattern at its first use, and again at its second.
    for (const text of ["see you", "next week"]) await breathe(alone.parse(text));
  }
}

/** The dates in a text, in any of the five languages, counted from `now` in its zone. */
export function mentionedDates(text: string, now: DateTime): Mention[] {
  for (const language of likelyLanguages(text)) {
    const mentions = mentionsInLanguage(text, language, now).filter(({ day }) => day.isValid);
    if (mentions.length > 0) return mentions;
  }
  return [];
}
