import { SENTENCE_DIMENSIONS } from "~/services/sentences/sentence-model";
import { dot, PackedVectors } from "~/services/sentences/vectors";
import { HEADER_LENGTH, TRAITS } from "./entry";

/** Consecutive turns of one conversation: their entries end to end, and their vectors likewise. */
export interface Page {
  entries: Uint8Array;
  vectors: Uint8Array;
}

/** A turn, reduced to what it has to do with one query. */
export interface ScannedTurn {
  id: number;
  minute: number;
  traits: number;
  length: number;
  /** How often it holds each of the query's stems, if it holds any. */
  counts: number[] | undefined;
  /** Its vector, less its speaker's mean and normalised, times the query's. NaN without a vector. */
  similarity: number;
  /** The same with that mean taken from the query too, so that their everyday talk counts for little. */
  closeness: number;
}

/** With this many turns in it, more would hardly move a speaker's mean. */
const SETTLED_MEAN = 800;

const SIEVE_MASK = 1023;

const newSpeaker = () => ({ sum: new Float32Array(SENTENCE_DIMENSIONS), count: 0 });

/** Reads a conversation page by page, oldest first. Once a page is compared, a few numbers a turn are left of it. */
export class Scan {
  readonly turns: ScannedTurn[] = [];
  readonly #uncompared: { turns: ScannedTurn[]; vectors: PackedVectors }[] = [];
  readonly #user = newSpeaker();
  readonly #husband = newSpeaker();
  /** Marks the low bits of the query's stems, which rules out nearly every other stem in one read. */
  readonly #sieve = new Uint8Array(SIEVE_MASK + 1);

  constructor(private readonly stems: number[]) {
    for (const stem of stems) this.#sieve[stem & SIEVE_MASK] = 1;
  }

  add(page: Page): void {
    const turns = this.#readEntries(page.entries);
    this.#uncompared.push({ turns, vectors: new PackedVectors(page.vectors) });
    this.turns.push(...turns);
  }

  /** Gives the turns added so far their similarity to the query, if it has a vector. */
  compareWith(query: Float32Array | undefined): void {
    for (const { turns, vectors } of this.#uncompared.splice(0)) {
      if (query) this.#compare(turns, vectors, query);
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
        closeness: Number.NaN,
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

  /** The mean is worked out afresh each time, since a stored one would keep a trace of deleted messages. */
  #compare(turns: ScannedTurn[], vectors: PackedVectors, query: Float32Array): void {
    for (const speaker of [this.#user, this.#husband]) {
      const traits = speaker === this.#husband ? TRAITS.husband : 0;
      const own: number[] = [];
      turns.forEach((turn, index) => {
        if ((turn.traits & TRAITS.husband) === traits && vectors.has(index)) own.push(index);
      });
      if (speaker.count < SETTLED_MEAN) {
        vectors.addTo(speaker.sum, own);
        speaker.count += own.length;
      }
      const mean = speaker.sum.map((part) => part / speaker.count);
      const meanOnQuery = dot(mean, query);
      const meanOnMean = dot(mean, mean);
      const queryDistance = Math.sqrt(1 - 2 * meanOnQuery + meanOnMean);
      const [onMean, onQuery] = [vectors.dots(mean, own), vectors.dots(query, own)];
      own.forEach((index, at) => {
        const turn = turns[index] as ScannedTurn;
        const squaredDistance = 1 - 2 * (onMean[at] as number) + meanOnMean;
        // A speaker's only turn is their mean, and has no direction from it.
        const scale = squaredDistance < 1e-4 ? 0 : 1 / Math.sqrt(squaredDistance);
        turn.similarity = ((onQuery[at] as number) - meanOnQuery) * scale;
        turn.closeness = (turn.similarity - ((onMean[at] as number) - meanOnMean) * scale) / queryDistance;
      });
    }
  }
}
