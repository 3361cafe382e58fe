import { addVectors, Comparer, vectorCount } from "~/services/sentences/compact-vectors";
import { ENCODER_DIMENSIONS } from "~/services/sentences/encoder";
import { dot } from "~/services/sentences/vectors";
import { HEADER_LENGTH } from "./entry";

/** Consecutive turns of one conversation: their entries end to end, and each one's passages' vectors. */
export interface Page {
  entries: Uint8Array;
  vectors: Uint8Array[];
}

/** A turn, reduced to what it has to do with one query. */
export interface ScannedTurn {
  id: number;
  minute: number;
  traits: number;
  length: number;
  /** How often it holds each of the query's stems, if it holds any. */
  counts: number[] | undefined;
  /** How close its closest passage is to the query, once everyday talk is taken from both. NaN without vectors. */
  similarity: number;
  /** That passage's number. */
  passage: number;
}

/** With this many passages in it, more would hardly move the mean. */
const SETTLED_MEAN = 600;
/** The mean of a few passages is not everyday talk, but those passages. This many of nothing water it down. */
const BLANK_PASSAGES = 20;

const SIEVE_MASK = 1023;

/** Reads a conversation page by page, oldest first. Once a page is compared, a few numbers a turn are left of it. */
export class Scan {
  readonly turns: ScannedTurn[] = [];
  readonly #uncompared: { turns: ScannedTurn[]; vectors: Uint8Array[] }[] = [];
  #similarity: ((stored: Uint8Array, passage: number) => number) | undefined;
  /** Marks the low bits of the query's stems, which rules out nearly every other stem in one read. */
  readonly #sieve = new Uint8Array(SIEVE_MASK + 1);

  constructor(private readonly stems: number[]) {
    for (const stem of stems) this.#sieve[stem & SIEVE_MASK] = 1;
  }

  add({ entries, vectors }: Page): void {
    const turns = this.#readEntries(entries);
    this.#uncompared.push({ turns, vectors });
    this.turns.push(...turns);
  }

  /** Gives the turns added so far their similarity to the query, if it has a vector. */
  compareWith(query: Float32Array | undefined): void {
    for (const { turns, vectors } of this.#uncompared.splice(0)) {
      if (!query || !vectors.some(vectorCount)) continue;
      this.#similarity ??= similarityTo(query, meanOf(vectors));
      const similarityOf = this.#similarity;
      vectors.forEach((stored, at) => {
        const turn = turns[at] as ScannedTurn;
        for (let passage = 0, count = vectorCount(stored); passage < count; passage++) {
          const similarity = similarityOf(stored, passage);
          if (passage > 0 && similarity <= turn.similarity) continue;
          turn.similarity = similarity;
          turn.passage = passage;
        }
      });
    }
  }

  #readEntries(bytes: Uint8Array): ScannedTurn[] {
    const numbers = new Int32Array(new Uint8Array(bytes).buffer);
    const read = (at: number) => numbers[at] as number;
    const turns: ScannedTurn[] = [];
    for (let start = 0; start < numbers.length; ) {
      const end = start + HEADER_LENGTH + read(start + 4);
      turns.push({
        id: read(start),
        minute: read(start + 1),
        traits: read(start + 2),
        length: read(start + 3),
        counts: this.#countStems(numbers, start + HEADER_LENGTH, end),
        similarity: Number.NaN,
        passage: 0,
      });
      start = end;
    }
    return turns;
  }

  #countStems(numbers: Int32Array, start: number, end: number): number[] | undefined {
    const sieve = this.#sieve;
    let counts: number[] | undefined;
    for (let at = start; at < end; at++) {
      const hash = numbers[at] as number;
      if (sieve[hash & SIEVE_MASK] === 0) continue;
      const stem = this.stems.indexOf(hash);
      if (stem < 0) continue;
      counts ??= new Array<number>(this.stems.length).fill(0);
      counts[stem] = (counts[stem] ?? 0) + 1;
    }
    return counts;
  }
}

/** The mean is worked out afresh each time, since a stored one would keep a trace of deleted messages. */
function meanOf(vectors: Uint8Array[]): Float32Array {
  const sum = new Float32Array(ENCODER_DIMENSIONS);
  let count = 0;
  for (const stored of vectors) {
    addVectors(sum, stored);
    count += vectorCount(stored);
    if (count >= SETTLED_MEAN) break;
  }
  return sum.map((part) => part / (count + BLANK_PASSAGES));
}

function similarityTo(query: Float32Array, mean: Float32Array) {
  const apart = query.map((part, at) => part - (mean[at] as number));
  const length = Math.hypot(...apart);
  const comparer = new Comparer(apart);
  const ofMean = dot(apart, mean);
  return (stored: Uint8Array, passage: number) => (comparer.with(stored, passage) - ofMean) / length;
}
