import { type StoredScorer, WEIGHT_UNIT } from "~/services/reader/head";
import { nearnessTo, pointOf, quantise } from "~/services/reader/nearness";
import { wordFeatures } from "~/services/reader/word-features";
import { ENCODER_DIMENSIONS } from "~/services/sentences/encoder";
import type { Example } from "./examples";

export interface Row extends Example {
  index: number;
  vector: Float32Array;
  /** To every row of the whole set, by `index`. */
  nearness(): Float32Array;
  /** Its word features, as places in the list of names. */
  places: Int32Array;
  values: Float32Array;
}

export interface Fit {
  bias: number;
  meaning: Float64Array;
  words: Float64Array;
  landmarks: { row: Row; weight: number }[];
  /** What the landmarks add to the margin of every row of the whole set, by `index`. */
  near: Float64Array;
}

/** How closely the examples are fitted by each kind of evidence. */
export interface Strengths {
  meaning: number;
  words: number;
  /** Follows a winding boundary better, for 256 bytes a landmark. */
  nearness?: number;
}

/** Turns a margin into the logarithm of the odds. */
export interface Calibration {
  slope: number;
  shift: number;
}

const ROUNDS = 12;
/** A word feature that moves the margin less than this is not worth its bytes. */
const LEAST_WEIGHT = 0.02;

const pointsOf = (vectors: Float32Array[]) =>
  Buffer.concat(vectors.map((vector) => Buffer.from(quantise(pointOf(vector)).buffer)));

export function rowsOf(examples: Example[], vectors: Float32Array[]): { rows: Row[]; names: string[] } {
  const places = new Map<string, number>();
  const placeOf = (name: string) => places.get(name) ?? places.set(name, places.size).size - 1;
  let toAll: ((vector: Float32Array) => Float32Array) | undefined;
  const rows = examples.map((example, index) => {
    const vector = vectors[index] ?? new Float32Array();
    let nearness: Float32Array | undefined;
    const features = wordFeatures(example.text, example.previous);
    return {
      ...example,
      index,
      vector,
      nearness() {
        toAll ??= nearnessTo(new Int8Array(pointsOf(vectors)));
        nearness ??= toAll(vector);
        return nearness;
      },
      places: Int32Array.from(features.keys(), placeOf),
      values: Float32Array.from(features.values()),
    };
  });
  return { rows, names: [...places.keys()] };
}

export function margin({ bias, meaning, words, near }: Fit, { index, vector, places, values }: Row): number {
  let sum = bias + (near[index] ?? 0);
  for (let at = 0; at < meaning.length; at++) sum += (meaning[at] as number) * (vector[at] as number);
  for (let at = 0; at < places.length; at++)
    sum += (words[places[at] as number] ?? 0) * (values[at] as number);
  return sum;
}

/** How freely each word feature may move: more when it leans to one side, and not at all when seen once. */
function freedoms(rows: Row[], isYes: (row: Row) => boolean): Float64Array {
  const size = 1 + rows.reduce((most, row) => Math.max(most, ...row.places), 0);
  const [yes, no] = [new Float64Array(size), new Float64Array(size)];
  for (const row of rows) {
    const counts = isYes(row) ? yes : no;
    for (const place of row.places) counts[place] = (counts[place] as number) + 1;
  }
  const share = yes.reduce((sum, count) => sum + count) / no.reduce((sum, count) => sum + count);
  return yes.map((count, place) => {
    const against = no[place] as number;
    const lean = Math.log((count / share + 1) / (against + 1));
    return count + against < 2 ? 0 : 0.3 + Math.abs(lean);
  });
}

const softnessOf = ({ cost = 1 }: Row) => 1 / (2 * cost);

/** A support vector machine, by dual coordinate descent on the squared hinge loss. */
export function fitTo(rows: Row[], isYes: (row: Row) => boolean, by: Strengths): Fit {
  const freedom = freedoms(rows, isYes).map((each) => each * by.words);
  const meaning = new Float64Array(by.meaning ? ENCODER_DIMENSIONS : 0);
  const words = new Float64Array(freedom.length);
  const { nearness = 0 } = by;
  const near = new Float64Array(nearness ? (rows[0]?.nearness().length ?? 0) : 0);
  const fitted = { bias: 0, meaning, words, near, landmarks: [] };
  const states = rows.map((row) => ({
    row,
    side: isYes(row) ? 1 : -1,
    pull: 0,
    curvature: row.values.reduce(
      (sum, value, at) => sum + value * value * (freedom[row.places[at] as number] as number),
      1 + softnessOf(row) + by.meaning + nearness,
    ),
  }));
  for (let round = 1; round <= ROUNDS; round++) {
    // A fixed scramble: the files are sorted by label, which would slow the descent.
    const keyed = states.map((state, at) => ({ state, key: Math.sin(at * round * 12.9898) }));
    for (const { state } of keyed.sort((one, other) => one.key - other.key)) {
      const { row, side, pull, curvature } = state;
      state.pull = Math.max(0, pull - (side * margin(fitted, row) - 1 + pull * softnessOf(row)) / curvature);
      const step = (state.pull - pull) * side;
      if (step === 0) continue;
      fitted.bias += step;
      for (let at = 0; at < meaning.length; at++) {
        meaning[at] = (meaning[at] as number) + step * by.meaning * (row.vector[at] as number);
      }
      const column = nearness ? row.nearness() : [];
      for (let at = 0; at < near.length; at++) {
        near[at] = (near[at] as number) + step * nearness * (column[at] as number);
      }
      row.places.forEach((place, at) => {
        words[place] =
          (words[place] as number) + step * (freedom[place] as number) * (row.values[at] as number);
      });
    }
  }
  const landmarks = states.flatMap(({ row, side, pull }) =>
    pull * nearness > 0 ? { row, weight: pull * side * nearness } : [],
  );
  return {
    ...fitted,
    landmarks,
    words: words.map((weight) => (Math.abs(weight) < LEAST_WEIGHT ? 0 : weight)),
  };
}

export const probability = (score: number, { slope, shift }: Calibration) =>
  1 / (1 + Math.exp(-slope * score - shift));

/** Platt scaling, by Newton's method, on margins of rows that the fit had not seen. */
export function calibrate(margins: number[], truths: boolean[]): Calibration {
  const found = { slope: 1, shift: 0 };
  for (let round = 0; round < 30; round++) {
    let [bySlope, byShift, slopeSlope, slopeShift, shiftShift] = [0, 0, 1, 0, 1];
    margins.forEach((score, at) => {
      const guess = probability(score, found);
      const [error, weight] = [guess - Number(truths[at]), guess * (1 - guess)];
      bySlope += error * score;
      byShift += error;
      slopeSlope += weight * score * score;
      slopeShift += weight * score;
      shiftShift += weight;
    });
    const determinant = slopeSlope * shiftShift - slopeShift ** 2;
    found.slope -= (shiftShift * bySlope - slopeShift * byShift) / determinant;
    found.shift -= (slopeSlope * byShift - slopeShift * bySlope) / determinant;
  }
  return found;
}

export function store(
  { bias, meaning, words, landmarks }: Fit,
  names: string[],
  { slope, shift }: Calibration,
): StoredScorer {
  const inUnits = (weight: number) => Math.round((weight * slope) / WEIGHT_UNIT);
  return {
    bias: Number((bias * slope + shift).toFixed(3)),
    meaning: Array.from(meaning, inUnits).join(" "),
    words: [...words].flatMap((weight, place) => (weight ? [names[place], inUnits(weight)] : [])).join(" "),
    landmarks:
      landmarks.length === 0
        ? undefined
        : {
            points: pointsOf(landmarks.map(({ row }) => row.vector)).toString("base64"),
            weights: landmarks.map(({ weight }) => ((weight * slope) / WEIGHT_UNIT).toFixed(1)).join(" "),
          },
  };
}
