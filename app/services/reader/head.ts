import { nearnessTo, toBytes } from "./nearness";
import { type WordFeatures, wordFeatures } from "./word-features";

/** A score, which is the logarithm of the odds. */
export interface StoredScorer {
  bias: number;
  /** A weight for each of the vector's dimensions, in hundredths. Empty where only words are read. */
  meaning: string;
  /** Each word feature's name and then its weight, in hundredths. */
  words: string;
  /** The examples that mark the boundary, in base64, and the weight of nearness to each. */
  landmarks?: { points: string; weights: string };
}

/** What scripts/train-heads.ts writes. */
export interface StoredHead {
  /** Whether any label but the first applies. */
  any: StoredScorer;
  /** The same, for when the encoder is down. */
  anyByWords: StoredScorer;
  /** Which of those labels it is, where there are several. */
  which: StoredScorer[];
}

export const WEIGHT_UNIT = 0.01;

type Scorer = (features: WordFeatures, vector?: Float32Array) => number;

const numbersIn = (list = "") => Float32Array.from(list.match(/\S+/g) ?? [], Number);

function weighed(values: Float32Array, weights: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += (weights[at] as number) * (values[at] as number);
  return sum;
}

function scorerOf(stored: StoredScorer): Scorer {
  const meaning = numbersIn(stored.meaning);
  const pulls = numbersIn(stored.landmarks?.weights);
  const nearness = stored.landmarks && nearnessTo(toBytes(stored.landmarks.points));
  const words = new Map<string, number>();
  for (const [, name = "", weight] of stored.words.matchAll(/(\S+) (\S+)/g)) words.set(name, Number(weight));
  // Thousands of landmarks make this the costly part, and a reading asks for it more than once.
  const weighedMeanings = new WeakMap<Float32Array, number>();
  return (features, vector) => {
    let sum = 0;
    if (vector) {
      sum =
        weighedMeanings.get(vector) ??
        weighed(vector, meaning) + (nearness ? weighed(nearness(vector), pulls) : 0);
      weighedMeanings.set(vector, sum);
    }
    for (const [name, value] of features) sum += value * (words.get(name) ?? 0);
    return stored.bias + sum * WEIGHT_UNIT;
  };
}

/** Each label's probability, from a text and its vector. Without the vector, the words alone are judged. */
export type Head<Label extends string> = (
  text: string | WordFeatures,
  vector?: Float32Array,
) => Record<Label, number>;

/** The first label is the one for "none of these". The weights are unpacked at first use. */
export function headOf<Label extends string>(
  [none, ...labels]: readonly [Label, ...Label[]],
  stored: StoredHead,
): Head<Label> {
  let scorers: { any: Scorer; anyByWords: Scorer; which: Scorer[] } | undefined;
  return (text, vector) => {
    scorers ??= {
      any: scorerOf(stored.any),
      anyByWords: scorerOf(stored.anyByWords),
      which: stored.which.map(scorerOf),
    };
    const features = typeof text === "string" ? wordFeatures(text) : text;
    const any = 1 / (1 + Math.exp(-(vector ? scorers.any : scorers.anyByWords)(features, vector)));
    const odds = scorers.which.map((scorer) => Math.exp(scorer(features, vector)));
    const total = odds.reduce((sum, each) => sum + each, 0);
    const shares = labels.map((label, at) => [label, total ? (any * (odds[at] ?? 0)) / total : any]);
    return Object.fromEntries([[none, 1 - any], ...shares]);
  };
}
