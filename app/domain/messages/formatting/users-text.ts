import type { Formatted, Mark } from "../view";

/** Never inside a word or a sum, as in "sh*t" and "2*3*4". */
const EMPHASIS = /\B(\*\*[^*\n]+\*\*|\*[^*\s][^*\n]*\*)\B/;

/** What a user writes is not Markdown. `*Actions*` show in italics, and all else stays as it was typed. */
export function usersText(content: string): Formatted {
  let text = "";
  const marks: Mark[] = [];
  for (const [index, part] of content.split(EMPHASIS).entries()) {
    const from = text.length;
    text += index % 2 ? part.replaceAll("*", "") : part;
    if (index % 2) marks.push([from, text.length, part.startsWith("**") ? "strong" : "em"]);
  }
  return marks.length > 0 ? { text, marks } : { text };
}
