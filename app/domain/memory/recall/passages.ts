/** Where some words lie in a message. */
export interface Passage {
  start: number;
  end: number;
}

const PASSAGE_WORDS = 12;
/** A very long message gets longer passages, so that it costs little more to keep and to search. */
const MOST_PASSAGES = 32;

/** Scripts without spaces count two characters as a word. */
const UNSPACED = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Thai}";
const WORD = new RegExp(`[${UNSPACED}]{1,2}|[^\\s${UNSPACED}]{1,30}`, "gu");

export function wordPlaces(text: string): Passage[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
  }));
}

/**
 * Runs of twelve words that overlap by half. A thing said in passing is lost in the meaning of its whole
 * message, and people text without the full stops that would mark a sentence.
 */
export function passagesOf(text: string): Passage[] {
  const words = wordPlaces(text);
  if (words.length <= PASSAGE_WORDS + 2) return [{ start: 0, end: text.length }];
  const step = Math.max(PASSAGE_WORDS / 2, Math.ceil(words.length / MOST_PASSAGES));
  const lastStart = words.length - 2 * step;
  return Array.from({ length: Math.ceil(lastStart / step) + 1 }, (_, number) => {
    const first = Math.min(number * step, lastStart);
    return { start: words[first]?.start ?? 0, end: words[first + 2 * step - 1]?.end ?? text.length };
  });
}

export function passageTexts(text: string): string[] {
  return passagesOf(text).map(({ start, end }) => text.slice(start, end));
}
