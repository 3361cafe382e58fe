import { type Passage, wordPlaces } from "./passages";

/** How many words a passage may grow by at either end. */
const REACH = 15;
/** How many it grows by where no punctuation is in reach. */
const LEAST = 8;

const SENTENCE_END = /[.!?…\n。！？]/;
const CLAUSE_END = /[,;:—，、]/;

/** A passage, widened at each end to a sentence's edge, or else a clause's. It is an exact part of the text. */
export function excerptOf(text: string, { start, end }: Passage): string {
  const words = wordPlaces(text);
  const first = words.findIndex((word) => word.end > start);
  const last = words.findLastIndex((word) => word.start < end);

  /** Whether the mark, or an end of the text, comes just before this word. */
  const breaksBefore = (at: number, mark: RegExp) => {
    const [before, word] = [words[at - 1], words[at]];
    return !before || !word || mark.test(text.slice(Math.max(before.start, before.end - 2), word.start));
  };
  const edge = (from: number, direction: number) => {
    const outwards = Array.from({ length: REACH + 1 }, (_, steps) => from + steps * direction);
    return (
      outwards.find((at) => breaksBefore(at, SENTENCE_END)) ??
      outwards.findLast((at) => breaksBefore(at, CLAUSE_END)) ??
      from + LEAST * direction
    );
  };
  return text.slice(words[edge(first, -1)]?.start, words[edge(last + 1, 1) - 1]?.end);
}
