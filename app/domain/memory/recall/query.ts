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

const ABOUT_THE_PAST = [
  /\b((do|don't|dont|can|did) (you|u) (still |even )?(remember|recall)|you remember|remind me (what|who|when|where|which|how|of))\b/,
  /(^|[.!?,] *)remember (when|what|how|who|where|the|that time|my|our)\b/,
  /\b(did|have|had|haven't|didn't) (i|we) (ever |already |not )?(tell|told|say|said|mention|talk|discuss)/,
  /\b(what|when|where|who|which|why|how)\b[^.!?]{0,40}\b((did|was|were) (i|we)|did you (say|tell|call|promise|suggest|recommend))\b/,
  /\b(what|when|where|who|which|how \w+)( \w+){0,2}('s|s| is| was| are| were| does| did| do) (the name of )?(my|our)\b/,
  /\b(what|where|who|which|how \w+)( \w+){0,3} (do i (work|live|like|love|hate|have|drive|take|do for)|am i (allergic|afraid|scared|from)|old am i)\b/,
  /\b(do you know|tell me) ((what|who|where|when) )?(my|our)\b/,
];

/** Whether a good answer depends on something that was said before. */
export function asksAboutThePast(text: string): boolean {
  const asked = fold(text);
  return ABOUT_THE_PAST.some((pattern) => pattern.test(asked));
}

const QUESTION_WORD = /\b(what|whats|which|who|whos|whose|where|when|how)\b/;
const THEMSELVES = /\b(i|im|me|my|we|us|our)\b/;
const ADVICE_OR_HIS_VIEW =
  /\b(should|shall|can(?!'t)|could|would|will|supposed|going to|gonna|you|your|u|what if|wrong with (me|us)|how (do|about)|what do (i|we) (do|say)(?! for a living| for work))\b/;

/** Whether the user asks for a plain fact of their own life, rather than for advice or his opinion. */
export function asksOwnFact(text: string): boolean {
  return fold(text)
    .split(/(?<=[.!?\n])/)
    .some((sentence) => {
      const asked = sentence.trim().replace(ASKING, " ");
      const question = asksAboutThePast(sentence) || (asked.endsWith("?") && QUESTION_WORD.test(asked));
      return question && THEMSELVES.test(asked) && !ADVICE_OR_HIS_VIEW.test(asked);
    });
}
