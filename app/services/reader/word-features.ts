import { stemmer } from "stemmer";

export type WordFeatures = Map<string, number>;

const WORD = /\p{L}+|\d+|\?|\p{Extended_Pictographic}/gu;

/** Lower case, without accents or apostrophes, since people leave all three out. */
export function wordsOf(text: string): string[] {
  const folded = text.replace(/['’‘`´ʼ]|\p{Cf}/gu, "").normalize("NFKD");
  return folded.replace(/\p{M}/gu, "").toLowerCase().match(WORD) ?? [];
}

/** What a number could be matters more than its value: a child's age, a teenager's, an adult's. */
function stemOf(word: string): string {
  if (!/^\d/.test(word)) return stemmer(word);
  const number = Number(word);
  return number < 10 ? "#1" : number < 18 ? "#10" : number < 100 ? "#18" : "#100";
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

/** What a head sees of a text's wording: stems, pairs of stems, and fragments of words. */
export function wordFeatures(text: string): WordFeatures {
  const words = wordsOf(text);
  const stems = words.map(stemOf);
  const pairs = [...stems, "$"].map((stem, at) => `${stems[at - 1] ?? "^"}_${stem}`);
  return new Map([
    ...group(stems),
    ...group(pairs),
    ...group(words.filter((word) => word.length > 3).flatMap(fragments)),
  ]);
}
