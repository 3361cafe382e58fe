import MarkdownIt from "markdown-it";
import { Delimiters, LITERAL_STAR } from "./delimiters";

export interface Span {
  text: string;
  /** The mark that set it in italics. */
  italic?: string;
  bold?: boolean;
  /** Where the link before it leads. */
  address?: boolean;
}

type Token = ReturnType<typeof markdown.parse>[number];

// A phrase is parsed alone, so the rules that need several lines are off, and `tidied` stands in for them.
const markdown = new MarkdownIt().disable(["code", "fence", "table", "lheading", "reference"]);

export const MAY_HOLD_MARKUP = /[*_`~[<&\\|#>]|^\s*(?:[-+=]|\d+[.)])/m;

/** The lines around code, under a heading, and under a table's first row. */
const FENCE_OR_RULE = /^[ \t]*(?:(?:```|~~~)[\w+-]*|={3,}|(?=.*\|)(?=.*-)[-:| ]+)[ \t]*$/gm;

function withoutCells(line: string): string {
  if (!/^\s*\||\|\s*$/.test(line)) return line;
  return line.replace(/^\s*\| *| *\|\s*$/g, "").replace(/ *\| */g, ", ");
}

function tidied(phrase: string): string {
  return phrase
    .replace(FENCE_OR_RULE, "")
    .replace(/^.*$/gm, withoutCells)
    .replace(/<br ?\/?>/gi, "\n")
    .replace(/<\/?(?:i|em)>/gi, "*")
    .replace(/<\/?(?:b|strong)>/gi, "**")
    .replace(/^\* ([^*\n]+) \*(?=\s|$)/, "*$1*");
}

function inlineSpans(tokens: Token[], inHeading: boolean): Span[] {
  const spans: Span[] = [];
  const italics: string[] = [];
  let bold = inHeading ? 1 : 0;
  let address: string | undefined;
  for (const token of tokens) {
    const { type, markup, content } = token;
    if (type === "em_open") italics.push(markup);
    else if (type === "em_close") italics.pop();
    else if (type.startsWith("strong_")) bold += token.nesting;
    else if (type === "link_open") address = String(token.attrGet("href") ?? "");
    else if (type === "link_close" && address && !address.includes(spans.at(-1)?.text ?? "")) {
      spans.push({ text: ` (${address})`, italic: italics[0], address: true });
    } else {
      // An asterisk that is left over was meant as emphasis, in a place where Markdown allows none.
      const text = type.endsWith("break") ? "\n" : content.replaceAll("*", "").replaceAll(LITERAL_STAR, "*");
      if (text) spans.push({ text, italic: italics[0], bold: bold > 0 });
    }
  }
  return spans;
}

/** The words of one phrase of his Markdown, without the space around it. */
export function spansOf(phrase: string, startsLine: boolean): Span[] {
  const text = phrase.trim();
  if (!MAY_HOLD_MARKUP.test(text)) return text ? [{ text }] : [];
  const source = tidied(text);
  const { mended } = new Delimiters(source).readTo(source.length);
  const tokens = startsLine ? markdown.parse(mended, {}) : markdown.parseInline(mended, {});
  return tokens.flatMap((token, index): Span[] => {
    if (token.type === "list_item_open")
      return [{ text: token.info ? `${token.info}${token.markup} ` : "• " }];
    const spans = inlineSpans(token.children ?? [], tokens[index - 1]?.type === "heading_open");
    const isLater = spans.length > 0 && tokens.slice(0, index).some(({ type }) => type === "inline");
    return isLater ? [{ text: "\n" }, ...spans] : spans;
  });
}
