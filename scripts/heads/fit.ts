import { type StoredScorer, WEIGHT_UNIT } from "~/services/reader/head";
import { wordFeatures } from "~/services/reader/word-features";
import { ENCODER_DIMENSIONS } from "~/services/sentences/encoder";
import type { Example } from "./examples";

export interface Row extends Example {
  vector: Float32Array;
  /** Its word features, as places in the list of names. */
  places: Int32Array;
  values: Float32Array;
}

export interface Fit {
  bias: number;
  meaning: Float64Array;
  words: Float64Array;
}

/** Turns a margin into the logarithm of the odds. */
export interface Calibration {
  slope: number;
  shift: number;
}

const ROUNDS = 12;
/** A word feature that moves the margin less than this is not worth its bytes. */
const LEAST_WEIGHT = 0.02;

export function rowsOf(examples: Example[], vectors: Float32Array[]): { rows: Row[]; names: string[] } {
  const places = new Map<string, number>();
  const placeOf = (name: string) => places.get(name) ?? places.set(name, places.size).size - 1;
  const rows = examples.map((example, at) => {
    const features = wordFeatures(example.text);
    return {
      ...example,
      vector: vectors[at] ?? new Float32Array(),
      places: Int32Array.from(features.keys(), placeOf),
      values: Float32Array.from(features.values()),
    };
  });
  return { rows, names: [...places.keys()] };
}

export function margin({ bias, meaning, words }: Fit, { vector, places, values }: Row): number {
  let sum = bias;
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

/** A linear support vector machine, by dual coordinate descent on the squared hinge loss. */
export function fit(rows: Row[], isYes: (row: Row) => boolean, by: { meaning: number; words: number }): Fit {
  const freedom = freedoms(rows, isYes).map((each) => each * by.words);
  const meaning = new Float64Array(by.meaning ? ENCODER_DIMENSIONS : 0);
  const words = new Float64Array(freedom.length);
  const fitted = { bias: 0, meaning, words };
  const states = rows.map((row) => ({
    row,
    side: isYes(row) ? 1 : -1,
    pull: 0,
    curvature: row.values.reduce(
      (sum, value, at) => sum + value * value * (freedom[row.places[at] as number] as number),
      1.5 + by.meaning,
    ),
  }));
  for (let round = 1; round <= ROUNDS; round++) {
    // A fixed scramble: the files are sorted by label, which would slow the descent.
    const keyed = states.map((state, at) => ({ state, key: Math.sin(at * round * 12.9898) }));
    for (const { state } of keyed.sort((one, other) => one.key - other.key)) {
      const { row, side, pull, curvature } = state;
      state.pull = Math.max(0, pull - (side * margin(fitted, row) - 1 + pull / 2) / curvature);
      const step = (state.pull - pull) * side;
      if (step === 0) continue;
      fitted.bias += step;
      for (let at = 0; at < meaning.length; at++) {
        meaning[at] = (meaning[at] as number) + step * by.meaning * (row.vector[at] as number);
      }
      row.places.forEach((place, at) => {
        words[place] =
          (words[place] as number) + step * (freedom[place] as number) * (row.values[at] as number);
      });
    }
  }
  return { ...fitted, words: words.map((weight) => (Math.abs(weight) < LEAST_WEIGHT ? 0 : weight)) };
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
  { bias, meaning, words }: Fit,
  names: string[],
  { slope, shift }: Calibration,
): StoredScorer {
  const inUnits = (weight: number) => Math.round((weight * slope) / WEIGHT_UNIT);
  return {
    bias: Number((bias * slope + shift).toFixed(3)),
    meaning: Array.from(meaning, inUnits).join(" "),
    words: [...words].flatMap((weight, place) => (weight ? [names[place], inUnits(weight)] : [])).join(" "),
  };
}
