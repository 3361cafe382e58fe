/** The encoder reads about 90 words, and one line in more than this many is drowned by the rest. */
const PASSAGE_WORDS = 60;
const LONGEST_SENTENCE = 24;
const WINDOW = 14;
/** More than the longest message that can be sent. */
const MOST_CHARACTERS = 12_000;

const wordsIn = (text: string) => text.split(/\s+/).filter(Boolean);

function windowsOf(words: string[], size: number, step: number): string[] {
  const count = 1 + Math.max(0, Math.ceil((words.length - size) / step));
  return Array.from({ length: count }, (_, at) => words.slice(at * step, at * step + size).join(" "));
}

/** The text just as it was typed, or a long one in overlapping stretches that the encoder can read whole. */
export function passagesOf(text: string): string[] {
  const words = wordsIn(text.slice(0, MOST_CHARACTERS));
  return words.length <= PASSAGE_WORDS ? [text] : windowsOf(words, PASSAGE_WORDS, PASSAGE_WORDS - WINDOW);
}

/** Its sentences, unless it is short. People text without full stops, so a long run is taken in windows. */
export function linesOf(text: string): string[] {
  if (wordsIn(text).length <= WINDOW) return [];
  const sentences = text
    .slice(0, MOST_CHARACTERS)
    .split(/(?<=[.!?…])\s+|\n/)
    .map(wordsIn);
  const lines = sentences.flatMap((words) =>
    words.length <= LONGEST_SENTENCE ? words.join(" ") : windowsOf(words, WINDOW, WINDOW / 2),
  );
  return [...new Set(lines)].filter((line) => line.includes(" ") && line !== text);
}
