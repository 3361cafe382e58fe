import { Info } from "luxon";
import type { Language } from "./language";
import { fold } from "./words";

const UNITS = ["day", "week", "month", "year"] as const;

const SPELLED: Partial<Record<Language, string[]>> = {
  es: "un una|dos|tres|cuatro|cinco|seis".split("|"),
  pt: "um uma|dois duas|tres|quatro|cinco|seis".split("|"),
};
const MOST_AGO = 30;

/** Unicode's data lacks these. */
const LAST_NIGHT: Partial<Record<Language, string>> = { es: "anoche" };

function phrasesOf(language: Language): [phrase: string, english: string][] {
  const wording = (numeric: "auto" | "always") => new Intl.RelativeTimeFormat(language, { numeric });
  const [named, counted] = [wording("auto"), wording("always")];
  const phrases = Info.months("long", { locale: language }).map((month, at): [string, string] => [
    month,
    `in ${Info.months("long", { locale: "en" })[at]}`,
  ]);
  for (const unit of UNITS) {
    if (unit !== "day") phrases.push([named.format(0, unit), `this ${unit}`]);
    for (let count = 1; count <= MOST_AGO; count++) {
      const english = `${count} ${unit}s ago`;
      const inDigits = counted.format(-count, unit);
      const spellings = SPELLED[language]?.[count - 1]?.split(" ") ?? [];
      const spelled = spellings.map((word) => inDigits.replace(String(count), word));
      for (const phrase of [named.format(-count, unit), inDigits, ...spelled])
        phrases.push([phrase, english]);
    }
  }
  const lastNight = LAST_NIGHT[language];
  return lastNight ? [...phrases, [lastNight, "last night"]] : phrases;
}

const known = new Map<Language, { english: Map<string, string>; pattern: RegExp }>();

/**
 * chrono reads no "la semana pasada" or "hace tres días" in Spanish or Portuguese, and no month by itself
 * in French or German. This finds such phrases in folded text, with English that it does read.
 */
export function datePhrasesIn(text: string, language: Language) {
  let phrases = known.get(language);
  if (!phrases) {
    const english = new Map(phrasesOf(language).map(([phrase, meaning]) => [fold(phrase), meaning]));
    phrases = { english, pattern: new RegExp(`\\b(${[...english.keys()].join("|")})\\b`, "g") };
    known.set(language, phrases);
  }
  const { english, pattern } = phrases;
  return Array.from(text.matchAll(pattern), ([phrase]) => ({ phrase, english: english.get(phrase) ?? "" }));
}
