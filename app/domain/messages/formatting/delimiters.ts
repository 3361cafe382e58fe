/** Stands in for an asterisk that is meant as one, while the Markdown is parsed. */
export const LITERAL_STAR = "\ue000";

const RUN = /\\[^\s\w]|\\_|https?:\/\/[^\s*`\]]+|\*+|_+|~~(?!~)|`+|[[\]]/g;
const IN_WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\d]/u;

/**
 * Models leave emphasis open, and write "sh*t" and "2*3*4", which Markdown would set in italics. This follows
 * which marks are open as a text goes on, and mends it for the parser.
 */
export class Delimiters {
  #open: string[] = [];
  #mended = "";
  #at = 0;
  #brackets = 0;

  constructor(private readonly text: string) {}

  get allClosed(): boolean {
    return this.#open.length === 0 && this.#brackets === 0;
  }

  /** What has been read, with every open mark closed. */
  get mended(): string {
    return this.#mended.trimEnd() + this.#open.toReversed().join("");
  }

  readTo(end: number): this {
    const from = this.#at;
    const part = this.text.slice(from, end);
    this.#mended += part.replace(RUN, (run, index: number) => this.#mend(run, from + index));
    this.#at = end;
    return this;
  }

  #mend(run: string, at: number): string {
    const mark = run[0] as string;
    const literal = run.replaceAll("*", LITERAL_STAR);
    const innermost = this.#open.at(-1);
    if (innermost?.startsWith("`")) return run === innermost ? this.#close(run) : literal;
    if (run === "\\*") return LITERAL_STAR;
    if (run === "[" || run === "]") this.#brackets = Math.max(this.#brackets + (run === "[" ? 1 : -1), 0);
    if (!"*_~`".includes(mark)) return run;

    const before = this.text.slice(Math.max(at - 40, 0), at);
    const after = this.text.slice(at + run.length, at + run.length + 40);
    const [previous, next] = [before.at(-1) ?? " ", after[0] ?? " "];
    const isOpen = this.#open.some((open) => open.startsWith(mark));
    if (IN_WORD.test(previous) && IN_WORD.test(next)) {
      if (mark !== "*") return `\\${[...run].join("\\")}`;
      // "**Note**s", "*smiles*Hello" and "un*believ*able" are emphasis after all.
      if (run === innermost && /\*\p{L}{2,}$|\p{Ll}{3}$/u.test(before) && !/^\p{Ll}{1,2}\b.*\*/u.test(after))
        return this.#close(run);
      return /^\p{L}{3,}\*/u.test(after) && !isOpen ? this.#begin(run) : literal;
    }
    const couldOpen = /\S/.test(next);
    const couldClose = /\S/.test(previous) && !(couldOpen && /["“(—]/.test(previous) && /\p{L}/u.test(next));
    if (isOpen && (couldClose || !couldOpen)) return this.#close(run);
    if (/(^|\n)[ \t]*$/.test(before) && !couldOpen) return run;
    if (mark === "*") {
      // "5*", "2 * 3" and "f***".
      if (/\d ?$/.test(before) && !/^\p{L}/u.test(after)) return literal;
      if (run.length > 1 && /\b\p{L}{1,2}$/u.test(before) && !/^\p{L}/u.test(after)) return literal;
      return couldOpen && !IN_WORD.test(previous) ? this.#begin(run) : "";
    }
    return /^[\p{L}\p{N}*"“]/u.test(after) && !IN_WORD.test(previous) ? this.#begin(run) : run;
  }

  #begin(run: string): string {
    this.#open.push(run);
    return run;
  }

  /** "***" closes both "*" and "**", and "*" closes part of "***". */
  #close(run: string): string {
    for (let left = run.length; left > 0; ) {
      const index = this.#open.findLastIndex((open) => open[0] === run[0]);
      const open = this.#open[index];
      if (!open) break;
      this.#open.splice(index, 1, ...(open.length > left ? [open.slice(left)] : []));
      left -= open.length;
    }
    return run;
  }
}
