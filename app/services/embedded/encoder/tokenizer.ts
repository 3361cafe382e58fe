import { readFile } from "node:fs/promises";

const TOKEN = { start: 0, end: 2, unknown: 3 };
const LONGEST_PIECE = 16;
/** Lower than any piece's, so that a character counts as unknown only if no piece holds it. */
const UNKNOWN_SCORE = -30;
const WORD_START = "▁";

/**
 * XLM-RoBERTa's tokenizer, which splits each word into its likeliest pieces.
 * The one in transformers.js takes seconds and hundreds of megabytes to load this vocabulary.
 */
export class Tokenizer {
  readonly #ids = new Map<string, number>();
  readonly #scores: Float64Array;

  private constructor(vocabulary: [piece: string, score: number][]) {
    this.#scores = Float64Array.from(vocabulary, ([, score]) => score);
    vocabulary.forEach(([piece], id) => {
      // A marker such as <s> has no score, and text that spells one out must not become it.
      if (this.#scores[id] !== 0) this.#ids.set(piece, id);
    });
  }

  static async load(path: string): Promise<Tokenizer> {
    return new Tokenizer(JSON.parse(await readFile(path, "utf8")).model.vocab);
  }

  /** The text's first tokens, between the start and end markers. */
  tokenize(text: string, mostTokens: number): number[] {
    const ids = [TOKEN.start];
    // Invisible joiners and marks part words, as in the publisher's tokenizer.
    for (const [word] of text.normalize("NFKC").matchAll(/[^\s\p{Cc}\u200b-\u200f]+/gu)) {
      if (ids.length >= mostTokens) break;
      ids.push(...this.#split(WORD_START + word.slice(0, mostTokens * LONGEST_PIECE)));
    }
    return [...ids.slice(0, mostTokens - 1), TOKEN.end];
  }

  /** Viterbi: the best split of each prefix is the best split of a shorter one, and one more piece. */
  #split(word: string): number[] {
    const best = [{ score: 0, from: 0, id: TOKEN.unknown }];
    const scoreAt = (end: number) => best[end]?.score ?? 0;
    for (let end = 1; end <= word.length; end++) {
      let last = { score: scoreAt(end - 1) + UNKNOWN_SCORE, from: end - 1, id: TOKEN.unknown };
      for (let from = Math.max(0, end - LONGEST_PIECE); from < end; from++) {
        const id = this.#ids.get(word.slice(from, end));
        if (id === undefined) continue;
        const score = scoreAt(from) + (this.#scores[id] ?? 0);
        if (score > last.score) last = { score, from, id };
      }
      best.push(last);
    }
    const ids: number[] = [];
    for (let step = best.at(-1); step && step !== best[0]; step = best[step.from]) {
      if (step.id !== TOKEN.unknown || ids.at(-1) !== TOKEN.unknown) ids.push(step.id);
    }
    return ids.reverse();
  }
}
