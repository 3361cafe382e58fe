import { withoutTemplateMarkup } from "~/services/chat/template-markup";
import type { Formatted, Mark } from "../view";
import { firstPhraseEnd } from "./phrases";
import { MAY_HOLD_MARKUP, type Span, spansOf } from "./spans";

/** The spans of a phrase, after the space that parts it from the words before. */
export function spacedSpans(phrase: string, isFirst: boolean): Span[] {
  const space = phrase.slice(0, phrase.length - phrase.trimStart().length);
  const breaks = space.replace(/[^\n]/g, "").slice(0, 2);
  const spans = spansOf(phrase, isFirst || breaks !== "");
  return isFirst || spans.length === 0 || space === "" ? spans : [{ text: breaks || " " }, ...spans];
}

function withPhrase(before: Formatted, phrase: string): Formatted {
  let { text, marks } = before;
  for (const span of spacedSpans(phrase, text === "")) {
    const from = text.length;
    text += span.text;
    const style = span.bold ? "strong" : span.italic && "em";
    if (!style) continue;
    const last = marks?.at(-1);
    const joins = last?.[1] === from && last[2] === style;
    const mark: Mark = [joins ? last[0] : from, text.length, style];
    marks = [...(marks ?? []).slice(0, joins ? -1 : undefined), mark];
  }
  return marks ? { text, marks } : { text };
}

/** Formats a reply as it grows. Only its last phrase is parsed again each time. */
export function growingFormat(): (written: string) => Formatted {
  let read = "";
  let settled: Formatted = { text: "" };
  return (written) => {
    if (!written.startsWith(read)) [read, settled] = ["", { text: "" }];
    let rest = written.slice(read.length);
    for (let end = firstPhraseEnd(rest); end; end = firstPhraseEnd(rest)) {
      settled = withPhrase(settled, rest.slice(0, end));
      rest = rest.slice(end);
      read = written.slice(0, written.length - rest.length);
    }
    return withPhrase(settled, rest);
  };
}

/** One of his stored messages as a page shows it. Older ones may still hold a template's markup. */
export function formatted(content: string): Formatted {
  const written = withoutTemplateMarkup(content);
  return MAY_HOLD_MARKUP.test(written) ? growingFormat()(written) : { text: written };
}
