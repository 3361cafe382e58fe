// A model follows its own last replies, so its habits grow unless it is told of them.
import { wordsOf } from "../memory/words";
import { formatted } from "../messages/formatting/formatted";

const LOOKS_BACK = 8;
const PHRASE_WORDS = 4;
const MOST_PHRASES = 4;

/** Whether his last reply ended by asking something. `replies` are oldest first. */
export const justAsked = (replies: string[]) => /[?？][^\p{L}\p{N}]*$/u.test(replies.at(-1) ?? "");

/** Runs of words that stand in more than one of his latest replies. */
export function wornPhrases(replies: string[]): string[] {
  const seen = new Set<string>();
  const worn: string[] = [];
  for (const reply of replies.slice(-LOOKS_BACK)) {
    const words = formatted(reply).text.split(/\s+/);
    const runs = words.slice(PHRASE_WORDS - 1).map((_, at) => words.slice(at, at + PHRASE_WORDS).join(" "));
    const gists = runs.map((run) => wordsOf(run).join(" "));
    const repeated = gists.findIndex((gist) => gist !== "" && seen.has(gist));
    if (repeated >= 0) worn.push(runs[repeated] as string);
    for (const gist of gists) seen.add(gist);
  }
  return [...new Set(worn)].slice(-MOST_PHRASES);
}
