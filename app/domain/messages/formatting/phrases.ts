import { Delimiters } from "./delimiters";
import { sentenceEnds } from "./sentence-ends";

/** Emphasis that is open for longer than this was never going to be closed. */
const LONGEST_PHRASE = 1000;

/**
 * Where the first phrase of a growing text ends, if it has one yet. A phrase is a sentence, or the several
 * that one emphasis spans, so it reads the same on its own as in the whole message.
 */
export function firstPhraseEnd(text: string): number | undefined {
  const delimiters = new Delimiters(text);
  for (const end of sentenceEnds(text)) {
    const endsBlock = /^\s*\n[ \t]*(\n|[-*+#] )/.test(text.slice(end, end + 12));
    if (delimiters.readTo(end).allClosed || endsBlock || end > LONGEST_PHRASE) return end;
  }
}

export function* phrasesOf(text: string): Generator<string> {
  for (let rest = text; rest !== ""; ) {
    const phrase = rest.slice(0, firstPhraseEnd(rest));
    yield phrase;
    rest = rest.slice(phrase.length);
  }
}

const UP_TO_A_PAUSE =
  /^\s*\S+\s.*?\p{L}(?:[,;:](?=\s)|\s?[—–]|(?=\s(?:and|but|because|when|while)\s))(?=\s*\S+\s+\S)/u;

/** The start of an English phrase that can be said by itself: up to a pause, with two words or more on either side. */
export function firstClause(phrase: string): string | undefined {
  const clause = UP_TO_A_PAUSE.exec(phrase)?.[0];
  // Half of an action would be read out.
  return clause && !/[*_([]/.test(clause) ? clause : undefined;
}
