/** One of ggml's ways to store a row of weights. */
export interface Precision {
  name: string;
  type: number;
  rowBytes(width: number): number;
  pack(row: Float32Array, target: Buffer): void;
}

const BLOCK = 32;
const EIGHT_BIT_BYTES = 2 + BLOCK;
const FOUR_BIT_BYTES = 2 + BLOCK / 2;

/** The bits of the nearest 16-bit float. */
function toHalf(value: number): number {
  if (value < 0) return 0x8000 | toHalf(-value);
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  // The leading 1 of a normal value carries into the exponent's field.
  return (exponent + 14) * 1024 + Math.round(value * 2 ** (10 - exponent));
}

export const FLOAT_32: Precision = {
  name: "F32",
  type: 0,
  rowBytes: (width) => width * 4,
  pack: (row, target) => target.set(new Uint8Array(row.buffer, row.byteOffset, row.byteLength)),
};

/** Each block of 32 weights is a 16-bit scale and 32 signed bytes. */
export const EIGHT_BIT: Precision = {
  name: "Q8_0",
  type: 8,
  rowBytes: (width) => (width / BLOCK) * EIGHT_BIT_BYTES,
  pack(row, target) {
    for (let from = 0, to = 0; from < row.length; from += BLOCK, to += EIGHT_BIT_BYTES) {
      let largest = 0;
      for (let i = 0; i < BLOCK; i++) largest = Math.max(largest, Math.abs(row[from + i] ?? 0));
      target.writeUInt16LE(toHalf(largest / 127), to);
      const steps = largest && 127 / largest;
      for (let i = 0; i < BLOCK; i++) target[to + 2 + i] = Math.floor((row[from + i] ?? 0) * steps + 0.5);
    }
  },
};

/** ggml's sixteen levels, which lie closer together near zero, as weights do. */
export const LEVELS = Int8Array.of(-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113);

/** The levels that a block's largest weight is tried at. Whichever rounds the whole block best is kept. */
const TRIED_PEAKS = [-137, -127, -117, 105, 113, 123];

const REACH = 160;
/** The nearest level's number, for each half step from -REACH to REACH. */
const NEAREST = Uint8Array.from({ length: 4 * REACH }, (_, step) => {
  const distances = Array.from(LEVELS, (level) => Math.abs(level - (step / 2 + 0.25 - REACH)));
  return distances.indexOf(Math.min(...distances));
});
const nearest = (value: number) => NEAREST[((value + REACH) * 2) | 0] as number;

function packFourBitBlock(row: Float32Array, from: number, target: Buffer, to: number): void {
  let peak = 0;
  for (let i = from; i < from + BLOCK; i++)
    if (Math.abs(row[i] as number) > Math.abs(peak)) peak = row[i] as number;
  let [bestFit, bestSteps, bestScale] = [0, 0, 0];
  for (const level of TRIED_PEAKS) {
    const steps = peak && level / peak;
    let along = 0;
    let squares = 0;
    for (let i = from; i < from + BLOCK; i++) {
      const weight = row[i] as number;
      const rounded = LEVELS[nearest(weight * steps)] as number;
      along += weight * rounded;
      squares += rounded * rounded;
    }
    // By least squares: the larger this is, the smaller the error that the best scale leaves.
    const fit = (along * along) / squares;
    if (fit <= bestFit) continue;
    bestFit = fit;
    bestSteps = steps;
    bestScale = along / squares;
  }
  target.writeUInt16LE(toHalf(bestScale), to);
  for (let i = 0; i < BLOCK / 2; i++) {
    const low = nearest((row[from + i] as number) * bestSteps);
    const high = nearest((row[from + i + BLOCK / 2] as number) * bestSteps);
    target[to + 2 + i] = low | (high << 4);
  }
}

/** Each block of 32 weights is a 16-bit scale and 32 numbers of levels. */
export const FOUR_BIT: Precision = {
  name: "IQ4_NL",
  type: 20,
  rowBytes: (width) => (width / BLOCK) * FOUR_BIT_BYTES,
  pack(row, target) {
    for (let from = 0, to = 0; from < row.length; from += BLOCK, to += FOUR_BIT_BYTES) {
      packFourBitBlock(row, from, target, to);
    }
  },
};
