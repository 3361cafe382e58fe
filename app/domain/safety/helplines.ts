import type { Language } from "~/services/reader/labels";

export interface Helpline {
  country: string;
  number: string;
  takesTexts?: true;
  emergency?: string;
}

const US: Helpline = { country: "US", number: "988", takesTexts: true, emergency: "911" };
const FRANCE = { country: "FR", number: "3114", emergency: "112" };
const GERMANY = { country: "DE", number: "0800 111 0 111", emergency: "112" };
const BRAZIL = { country: "BR", number: "188" };

/** National lines that answer at any hour. */
const HELPLINES: Helpline[] = [
  US,
  FRANCE,
  GERMANY,
  BRAZIL,
  { country: "CA", number: "988", takesTexts: true, emergency: "911" },
  { country: "GB", number: "116 123", emergency: "999" },
  { country: "IE", number: "116 123", emergency: "112" },
  { country: "AU", number: "13 11 14", emergency: "000" },
  { country: "NZ", number: "1737", takesTexts: true, emergency: "111" },
  { country: "ES", number: "024", emergency: "112" },
  { country: "MX", number: "800 911 2000", emergency: "911" },
  { country: "AT", number: "142", emergency: "112" },
  { country: "CH", number: "143", emergency: "112" },
  { country: "PT", number: "808 24 24 24", emergency: "112" },
];

const BY_LANGUAGE: Record<Language, Helpline> = { en: US, es: US, fr: FRANCE, de: GERMANY, pt: BRAZIL };

function zonesOf(country: string): string[] {
  // A property in Node 20, and a method in later ones.
  const locale: { timeZones?: string[]; getTimeZones?(): string[] } = new Intl.Locale(
    `und-${country}`,
  ) as object;
  return locale.getTimeZones?.() ?? locale.timeZones ?? [];
}

const BY_ZONE = new Map(
  HELPLINES.flatMap((line) => zonesOf(line.country).map((zone) => [zone, line] as const)),
);

/** The line of the time zone's country, or else the likeliest for the language. It is always named with its country. */
export function helplineFor(timeZone: string | null, language: Language): Helpline {
  return BY_ZONE.get(timeZone ?? "") ?? BY_LANGUAGE[language];
}
