import { STOP_WORDS } from "../word-lists";
import { fold, straightenQuotes, wordsOf } from "../words";
import type { Names, Speaker } from "./entry";

const SPEAKERS: Speaker[] = ["user", "husband"];
const PRONOUNS = { user: /\b(i|im|ive|my|mine|myself)\b/, husband: /\b(you|u|your|ur|yours|yourself)\b/ };
const BOTH = /\b(we|us|our|ours)\b/;
const TITLES = new Set(["mr", "mrs", "ms", "miss", "dr"]);

/** Phrases whose pronoun only addresses the listener, or only introduces the question. */
const ADDRESSING =
  /\b((do|don't|dont|did|can|could|would) (you|u) (still |even )?(remember|recall|know|think|guess|remind|tell(?= me (what|who|when|where|which|how|my)))|you (remember|know)|(told|tell|telling|showed|asked|mentioned to|said to|say to) you|i (forget|forgot|wonder|can't remember))\b/g;
const TOWARDS_USER = /\babout me\b/g;

/** Those whom the query speaks of by name, and does not just address. */
export function speakersNamed(text: string, names: Names): Speaker[] {
  const plain = fold(text);
  const conversational = [PRONOUNS.user, PRONOUNS.husband, BOTH].some((pronoun) => pronoun.test(plain));
  return SPEAKERS.filter((speaker) => {
    const other = wordsOf(names[speaker === "user" ? "husband" : "user"]);
    const own = wordsOf(names[speaker]).filter((word) => !other.includes(word) && !TITLES.has(word));
    const [first] = own;
    // "Will" is a name; the "my" of "my love" is not.
    const telling = own.filter((word) => !STOP_WORDS.has(word) || (word === first && own.length === 1));
    return telling.some((word) => mentions(text, word, conversational));
  });
}

/** The one speaker whom the query is about, by name or else by "my" and "your". */
export function speakerAskedAbout(text: string, names: Names): Speaker | undefined {
  const plain = fold(text);
  const named = speakersNamed(text, names);
  if (named.length > 0) return named.length === 1 ? named[0] : undefined;

  const asked = plain.replace(ADDRESSING, " ").replace(TOWARDS_USER, " my ");
  const meant = SPEAKERS.filter((speaker) => PRONOUNS[speaker].test(asked));
  return meant.length === 1 && !BOTH.test(asked) ? meant[0] : undefined;
}

/** Between the two of them, a name is mostly a form of address: "Tom, where do I work?" */
function mentions(text: string, name: string, conversational: boolean): boolean {
  const tokens = straightenQuotes(text).match(/[\p{L}\p{N}\p{M}]+|[^\s\p{L}\p{N}]/gu) ?? [];
  return tokens.some((token, at) => {
    if (fold(token) !== name) return false;
    const before = fold(tokens[at - 1] ?? "");
    const after = fold(tokens[at + 1] ?? "");
    const capital = token !== token.toLowerCase();
    if (after === "'") return true;
    if (/^(april|may|june|august)$/.test(name) && /\d|^in /.test(`${before} ${after}`)) return false;
    if (STOP_WORDS.has(name) && (!capital || at === 0)) return false;
    if (!conversational) return true;
    const opens = /^([.!?,]?|hey|hi|hello|oh|so|ok|okay|morning)$/.test(before);
    return capital && !opens && !/^[.!?,]?$/.test(after);
  });
}
