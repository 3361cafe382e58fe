const ABBREVIATION = String.raw`\b(?:Mr|Mrs|Ms|Dr|St|vs|[A-HJ-Z]|e\.g|i\.e)`;
const CLOSERS = "[\"'”’»)*_~`]*";
const FULL_STOP = String.raw`(?:(?<!${ABBREVIATION})\.|[!?…।؟])[.!?…]*${CLOSERS}`;
const WIDE_STOP = "[。！？]+[」』”）]*";

/** Each needs the character after it, so that more text can never move an end. */
const SENTENCE_END = new RegExp(
  String.raw`${FULL_STOP}(?=\s)|${WIDE_STOP}(?=[^。！？」』”）*_])|${WIDE_STOP}[*_]+(?=[^*_])|[^\n](?=\n)`,
  "g",
);
const ENDS_WHOLE = new RegExp(
  String.raw`(?:${FULL_STOP}|${WIDE_STOP}[*_]*|\p{L}\*+|\p{Extended_Pictographic}\ufe0f?)\s*$`,
  "u",
);

/** Where sentences and lines end in a text that may still grow. The space after one belongs to the next. */
export function* sentenceEnds(text: string): Generator<number> {
  let start = 0;
  for (const { index, 0: mark } of text.matchAll(SENTENCE_END)) {
    const end = index + mark.length;
    // The "1." of a list is no sentence.
    if (!(text[end] === "\n" ? /\S/ : /\p{L}/u).test(text.slice(start, end))) continue;
    start = end;
    yield end;
  }
}

export const endsWhole = (text: string) => ENDS_WHOLE.test(text);

/** The sentences and lines of a finished text. */
export function sentencesOf(text: string): string[] {
  const starts = [0, ...sentenceEnds(text)];
  return starts.map((start, at) => text.slice(start, starts[at + 1]).trim()).filter(Boolean);
}
