// Stored vectors keep two bits a dimension, which recalls as well as 32 do. A stored value is the version's
// byte, then for each vector its squared length in two bytes and its levels, four to a byte.
import { ENCODER_DIMENSIONS } from "./encoder";

/**
 * Raise this when the encoder, the packing or the cutting of passages changes. Other versions' vectors are
 * then never compared, and are made again in the background. Version 1 was all-MiniLM-L6-v2.
 */
export const VECTORS_VERSION = 2;

const LEVEL_BYTES = ENCODER_DIMENSIONS / 4;
const VECTOR_BYTES = 2 + LEVEL_BYTES;
/** The size of a typical part of a unit vector, which is the best step between four levels. */
const STEP = 1 / Math.sqrt(ENCODER_DIMENSIONS);

/** The four levels stand for -3, -1, 1 and 3. */
const partOf = (byte: number, place: number) => ((byte >> (2 * place)) & 3) * 2 - 3;

export function compact(vectors: Float32Array[]): Uint8Array<ArrayBuffer> {
  const stored = Buffer.alloc(1 + vectors.length * VECTOR_BYTES);
  stored[0] = VECTORS_VERSION;
  vectors.forEach((vector, number) => {
    const start = 1 + number * VECTOR_BYTES;
    let squares = 0;
    vector.forEach((part, at) => {
      const level = Math.min(3, Math.max(0, Math.floor(part / STEP) + 2));
      const byte = start + 2 + (at >> 2);
      stored[byte] = (stored[byte] as number) | (level << (2 * (at & 3)));
      squares += partOf(level, 0) ** 2;
    });
    stored.writeUInt16LE(squares, start);
  });
  return new Uint8Array(stored);
}

/** How many vectors of this version a stored value holds. */
export function vectorCount(stored: Uint8Array | null): number {
  return stored?.[0] === VECTORS_VERSION ? (stored.length - 1) / VECTOR_BYTES : 0;
}

const lengthAt = (stored: Uint8Array, start: number) =>
  Math.sqrt((stored[start] as number) | ((stored[start + 1] as number) << 8));

/** Adds each of the stored vectors to the sum. */
export function addVectors(sum: Float32Array, stored: Uint8Array): void {
  for (let start = 1, left = vectorCount(stored); left > 0; left--, start += VECTOR_BYTES) {
    const scale = 1 / lengthAt(stored, start);
    for (let at = 0; at < ENCODER_DIMENSIONS; at++) {
      sum[at] = (sum[at] as number) + partOf(stored[start + 2 + (at >> 2)] as number, at & 3) * scale;
    }
  }
}

/** Multiplies one vector by many stored ones, without unpacking them. */
export class Comparer {
  /** What each value of each byte adds to the product. */
  readonly #products = new Float32Array(LEVEL_BYTES * 256);

  constructor(vector: Float32Array) {
    for (let at = 0; at < this.#products.length; at++) {
      let product = 0;
      for (let place = 0; place < 4; place++)
        product += partOf(at, place) * (vector[(at >> 8) * 4 + place] ?? 0);
      this.#products[at] = product;
    }
  }

  /** The product with one of the vectors in a stored value. */
  with(stored: Uint8Array, number = 0): number {
    const products = this.#products;
    const start = 1 + number * VECTOR_BYTES;
    // Two sums, so that one addition need not wait for the last.
    let even = 0;
    let odd = 0;
    for (let at = start + 2, row = 0; row < products.length; at += 2, row += 512) {
      even += products[row + (stored[at] as number)] as number;
      odd += products[row + 256 + (stored[at + 1] as number)] as number;
    }
    return (even + odd) / lengthAt(stored, start);
  }
}
