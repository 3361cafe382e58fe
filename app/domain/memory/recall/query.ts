import type { DateTime } from "luxon";
import { likelyLanguages, STOP_WORDS_OF } from "../language";
import { fold, hashOf, stemsOf, wordsOf } from "../words";
import type { Names, Speaker } from "./entry";
import { datesIn, type QueryDates } from "./query-dates";
import { speakerAskedAbout, speakersNamed } from "./query-speaker";

export interface Query extends QueryDates {
  stems: number[];
  speaker: Speaker | undefined;
  asksWhen: boolean;
  /** It speaks of one of the two by name. */
  namesSubject: boolean;
  /** The query without the words that name its dates, if it has any. */
  undated: string | undefined;
}

interface QuerySetting {
  names: Names;
  /** In the user's zone. */
  now: DateTime;
  /** When the conversation began, which bounds the years that a bare "in May" can mean. */
  since: Date;
}

/** A pasted page of text would otherwise cost a comparison for each of its words, in every turn. */
const MOST_STEMS = 32;

/** Ways of asking, which say nothing of what is asked about. */
const ASKING =
  /\b((do|don't|dont|can|did) (you|u) (still |even )?(remember|recall|know)|(can you |could you )?(remind|tell) me|(i|you) (ever )?(told|tell) (you|me))\b|^remember\b/g;

export function readQuery(text: string, { names, now, since }: QuerySetting): Query {
  const nameWords = new Set(wordsOf(`${names.user} ${names.husband}`));
  const asked = fold(text).trim();
  const dates = datesIn(text, { now, since, nameWords });
  const topic = dates.datePhrases.reduce((rest, phrase) => rest.replace(phrase, " "), asked);
  const [language = "en"] = likelyLanguages(text);
  const words = wordsOf(topic.replace(ASKING, " ")).filter(
    (word) => !nameWords.has(word) && !STOP_WORDS_OF[language].has(word),
  );
  return {
    stems: [...new Set(stemsOf(words))].slice(-MOST_STEMS).map(hashOf),
    speaker: speakerAskedAbout(text, names),
    asksWhen:
      /^\W*((and|so|but|hey)\W+)?when\b|\b(remind me|(remember|recall|know)) when (is|was|did|my)\b/.test(
        asked,
      ),
    namesSubject: speakersNamed(text, names).length > 0,
    undated: dates.datePhrases.length > 0 ? withoutPhrases(text, dates.datePhrases) : undefined,
    ...dates,
  };
}

/** Leaves the other words as they were typed, since the encoder reads case and accents. */
function withoutPhrases(text: string, phrases: string[]): string {
  const dateWords = new Set(wordsOf(phrases.join(" ")));
  return text.replace(/\s*[\p{L}\p{N}\p{M}]+/gu, (word) => (dateWords.has(fold(word).trim()) ? "" : word));
}
