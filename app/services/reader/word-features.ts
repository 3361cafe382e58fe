import { stemmer } from "stemmer";
import { themesIn } from "./themes";

export type WordFeatures = Map<string, number>;

const WORD = /\p{L}+|\d+|\?|\p{Extended_Pictographic}/gu;
/** Unlike a word, a theme counts as much in a long text as in a short one. */
const THEME_VALUE = 0.4;
const REPLY_VALUE = 1;
const CONTEXT_WORDS = 25;

/** Lower case, without accents or apostrophes, since people leave all three out. */
export function wordsOf(text: string): string[] {
  const folded = text.replace(/['’‘`´ʼ]|\p{Cf}/gu, "").normalize("NFKD");
  return folded.replace(/\p{M}/gu, "").toLowerCase().match(WORD) ?? [];
}

const TEENS = new Set(
  `eleven twelve thirteen fourteen fifteen sixteen seventeen doce trece catorce quince dieciseis diecisiete onze douze
  treize quatorze quinze seize zwolf dreizehn vierzehn funfzehn sechzehn siebzehn doze treze catorze dezesseis dezasseis
  dezessete dezassete`.split(/\s+/),
);

/** What a number could be matters more than its value: a child's age, a teenager's, an adult's. */
function stemOf(word: string): string {
  if (TEENS.has(word)) return "#10";
  if (!/^\d/.test(word)) return stemmer(word);
  const number = Number(word);
  return number < 10 ? "#1" : number < 18 ? "#10" : number === 18 ? "#adult" : number < 100 ? "#18" : "#100";
}

/** Runs of four letters survive the typing slips and endings that whole words do not. */
function fragments(word: string): string[] {
  const padded = `<${word}>`;
  return Array.from({ length: padded.length - 3 }, (_, at) => `~${padded.slice(at, at + 4)}`);
}

/** A group of features shares one weight, so that a long text counts no more than a short one. */
function group(names: string[]): [string, number][] {
  const distinct = [...new Set(names)];
  return distinct.map((name) => [name, 1 / Math.sqrt(distinct.length)]);
}

/** A longer message says for itself what it is about. */
export const leansOnContext = (text: string) => wordsOf(text).length <= 10;

/** What a head sees of a text's wording: stems, pairs of stems, fragments of words, themes, and the turn before. */
export function wordFeatures(text: string, previous = ""): WordFeatures {
  const words = wordsOf(text);
  const stems = words.map(stemOf);
  const pairs = [...stems, "$"].map((stem, at) => `${stems[at - 1] ?? "^"}_${stem}`);
  // "I am 15" and "I am 15 minutes away" part only at the third word.
  const aroundAges = stems.flatMap((stem, at) =>
    stem === "#10"
      ? [
          `${pairs[at]}_${stems[at + 1] ?? "$"}`,
          `${pairs[at + 1]}_${stems[at + 2] ?? "$"}`,
          `${pairs[at - 1] ?? "^"}_${stem}`,
        ]
      : [],
  );
  const context = previous && leansOnContext(text) ? wordsOf(previous).slice(-CONTEXT_WORDS) : [];
  // "Another one" means a picture after a picture, and a joke after a joke.
  const replies = themesIn(context).includes("image") ? stems.map((stem) => `image>${stem}`) : [];
  return new Map([
    ...group(stems),
    ...group([...pairs, ...aroundAges]),
    ...group(words.filter((word) => word.length > 3).flatMap(fragments)),
    ...themesIn(words).map((theme): [string, number] => [`@${theme}`, THEME_VALUE]),
    ...replies.map((name): [string, number] => [name, REPLY_VALUE]),
    ...group(context.map((word) => `<${stemOf(word)}`)),
  ]);
}
