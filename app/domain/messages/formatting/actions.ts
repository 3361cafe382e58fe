import { withoutTemplateMarkup } from "~/services/chat/template-markup";
import { spacedSpans } from "./formatted";
import { phrasesOf } from "./phrases";
import type { Span } from "./spans";

const ACTION_VERB = /^(?!(yes|this|his|us|is|was|has|does|yours|ours|always)\b)\p{L}*[^s\P{L}]s\b/iu;
const NARRATION = /^he \p{L}|^\p{L}+ly \p{L}*[^s\P{L}]s\b/iu;

/** "I *really* do" is stress; "*smiles*" and "Come here *pats the sofa*" are things that he does. */
function isAction({ text, italic, bold }: Span, before: string, after: string): boolean {
  if (!italic) return false;
  const length = text.trim().split(/\s+/).length;
  if (bold && length <= 2) return false;
  if (ACTION_VERB.test(text) || NARRATION.test(text)) return true;
  if (bold || italic === "_") return length > 2 && /[.!]$/.test(text) && !bold;
  const inSentence = /[\p{L},] ?["“]?$/u.test(before);
  const goesOn = /^ \p{Ll}/u.test(after);
  if (length > 2) return !(inSentence && (goesOn || /^[.,?!]/.test(after)));
  return !(inSentence || /^[,?!]/.test(after) || (goesOn && /^\p{Lu}/u.test(text)));
}

/** Emphasis inside an action is part of the action. */
function joinItalics(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last?.italic && span.italic)
      Object.assign(last, { text: last.text + span.text, bold: last.bold && span.bold });
    else joined.push({ ...span });
  }
  return joined;
}

/** His message without Markdown, in parts: what he says, and what he does. */
export function wordsAndActions(content: string): (Span & { action: boolean })[] {
  const parts: (Span & { action: boolean })[] = [];
  for (const phrase of phrasesOf(withoutTemplateMarkup(content))) {
    const spans = joinItalics(spacedSpans(phrase, parts.length === 0));
    for (const [index, span] of spans.entries()) {
      const action = isAction(span, spans[index - 1]?.text ?? "", spans[index + 1]?.text ?? "");
      parts.push({ ...span, action });
    }
  }
  return parts;
}

/** For where there are no italics. Brackets keep "smiles" from reading as something that he said. */
export function unformatted(content: string): string {
  return wordsAndActions(content)
    .map(({ text, action }) => (action && !text.startsWith("(") ? `(${text})` : text))
    .join("");
}

export function withoutActions(content: string): string {
  return wordsAndActions(content)
    .map(({ text, action }) => (action ? "" : text))
    .join("")
    .replace(/ +(?=[ ,])/g, "")
    .trim();
}
