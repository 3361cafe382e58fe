import { readFileSync } from "node:fs";
import { packagePath } from "~/platform/package-root";
import { SENTENCE_DIMENSIONS } from "./sentence-model";

const SCALE_BYTES = 4;
/** A stored vector is a float that restores its unit length, then one signed byte a dimension. */
export const VECTOR_BYTES = SCALE_BYTES + SENTENCE_DIMENSIONS;

export function packParts(parts: ArrayLike<number>, scale: number): Uint8Array<ArrayBuffer> {
  const packed = new Int8Array(VECTOR_BYTES);
  packed.set(parts, SCALE_BYTES);
  new DataView(packed.buffer).setFloat32(0, scale, true);
  return new Uint8Array(packed.buffer);
}

export function packVector(vector: Float32Array): Uint8Array<ArrayBuffer> {
  const largest = Math.max(...vector.map(Math.abs));
  const parts = Array.from(vector, (part) => Math.round((part / largest) * 127));
  return packParts(parts, 1 / Math.hypot(...parts));
}

interface Arithmetic {
  memory: WebAssembly.Memory;
  dot(packed: number, floats: number, end: number): number;
  add(packed: number, floats: number, end: number, scale: number): void;
}

/** vectors.wat. Its memory holds one vector of floats, then the packed vectors being worked on. */
const arithmetic = new WebAssembly.Instance(
  new WebAssembly.Module(readFileSync(packagePath("build/vectors.wasm"))),
).exports as unknown as Arithmetic;
const FLOATS_END = SENTENCE_DIMENSIONS * Float32Array.BYTES_PER_ELEMENT;
const MEMORY_PAGE = 2 ** 16;
const partsAt = (index: number) => FLOATS_END + index * VECTOR_BYTES + SCALE_BYTES;

/** Packed vectors laid end to end. All zeroes stands for one that has not been made yet. */
export class PackedVectors {
  /** The mark of those in the arithmetic's memory, which need not be copied there again. */
  static #loaded: symbol | undefined;
  readonly #mark = Symbol();
  readonly #view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  has(index: number): boolean {
    return this.#scale(index) > 0;
  }

  /** Each one's dot product with the vector. */
  dots(vector: Float32Array, indices = this.#all()): number[] {
    this.#load(vector);
    return indices.map((index) => arithmetic.dot(partsAt(index), 0, FLOATS_END) * this.#scale(index));
  }

  addTo(sum: Float32Array, indices: number[]): void {
    const floats = this.#load(sum);
    for (const index of indices) arithmetic.add(partsAt(index), 0, FLOATS_END, this.#scale(index));
    sum.set(floats);
  }

  #all(): number[] {
    return [...Array(this.bytes.length / VECTOR_BYTES).keys()];
  }

  #load(vector: Float32Array): Float32Array {
    const { memory } = arithmetic;
    const lacking = FLOATS_END + this.bytes.length - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / MEMORY_PAGE));
    if (PackedVectors.#loaded !== this.#mark) new Uint8Array(memory.buffer).set(this.bytes, FLOATS_END);
    PackedVectors.#loaded = this.#mark;
    const floats = new Float32Array(memory.buffer, 0, SENTENCE_DIMENSIONS);
    floats.set(vector);
    return floats;
  }

  #scale(index: number): number {
    return this.#view.getFloat32(index * VECTOR_BYTES, true);
  }
}

export function dot(left: Float32Array, right: Float32Array): number {
  return left.reduce((sum, part, at) => sum + part * (right[at] ?? 0), 0);
}
