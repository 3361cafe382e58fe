import { sentencesOf } from "../../messages/formatting/sentence-ends";
import { oneLine } from "../../text";
import { FACT_LIMITS } from "./kinds";

/** A piece of a message, in the user's own words, that could stand as a fact. */
export interface Statement {
  text: string;
  /** The user said to remember it. */
  kept: boolean;
}

const ACTION_OR_EMOJI =
  /(?<!\*)\*[^*\n]+\*(?!\*)|(?:\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\u200d|\ufe0f)*)+/gu;
const TOLD_TO_REMEMBER =
  /^(?:please )?(?:(?:remember|don['’]?t forget)(?: that(?= (?:\S+ )*(?:i|me|my|we|our)\b)|(?: this)? ?:)|recuerda que|lembra que|souviens-toi que|merk dir,? dass)\s+/i;

/** People run a whole evening into one sentence, so a long one is taken a few clauses at a time. */
const WORDS = { alone: 2, least: 8, most: 22 };
const wordCount = (text: string) => text.split(" ").length;

function clausesOf(sentence: string): string[] {
  if (wordCount(sentence) <= WORDS.most) return [sentence];
  const parts: string[] = [];
  for (const clause of sentence.split(/(?<=[,;]) /)) {
    const last = parts.at(-1);
    if (last && (wordCount(last) < WORDS.least || wordCount(clause) < 4))
      parts[parts.length - 1] += ` ${clause}`;
    else parts.push(clause);
  }
  return parts;
}

/** With no comma to cut at, it is halved between two words until each half fits. */
function withinLimit(text: string): string[] {
  if (text.length <= FACT_LIMITS.length) return [text];
  const middle = text.indexOf(" ", text.length / 2);
  return middle < 0 ? [] : [text.slice(0, middle), text.slice(middle + 1)].flatMap(withinLimit);
}

/** Leaves out questions and *actions*. Which of the rest will last is for the reader to say. */
export function statementsIn(message: string): Statement[] {
  return sentencesOf(message.replace(ACTION_OR_EMOJI, "\n").replaceAll("**", ""))
    .map(oneLine)
    .flatMap((sentence) => {
      const told = sentence.replace(TOLD_TO_REMEMBER, "");
      const kept = told !== sentence;
      return (kept ? [told] : clausesOf(told))
        .flatMap(withinLimit)
        .filter(
          (text) => !/[?？¿]/.test(text) && /\p{L}/u.test(text) && (kept || wordCount(text) >= WORDS.alone),
        )
        .map((text) => ({ text: text.replace(/[\s.,;]+$/, ""), kept }));
    });
}
