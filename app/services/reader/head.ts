import { type WordFeatures, wordFeatures } from "./word-features";

/** A linear score, which is the logarithm of the odds. */
export interface StoredScorer {
  bias: number;
  /** A weight for each of the vector's dimensions, in hundredths. Empty where only words are read. */
  meaning: string;
  /** Each word feature's name and then its weight, in hundredths. */
  words: string;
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

function scorerOf(stored: StoredScorer): Scorer {
  const meaning = Float32Array.from(stored.meaning.match(/\S+/g) ?? [], Number);
  const words = new Map<string, number>();
  for (const [, name = "", weight] of stored.words.matchAll(/(\S+) (\S+)/g)) words.set(name, Number(weight));
  return (features, vector) => {
    let sum = 0;
    for (const [name, value] of features) sum += value * (words.get(name) ?? 0);
    if (vector) for (let at = 0; at < meaning.length; at++) sum += (meaning[at] ?? 0) * (vector[at] ?? 0);
    return stored.bias + sum * WEIGHT_UNIT;
  };
}

/** Each label's probability, from a text and its vector. Without the vector, the words alone are judged. */
export type Head<Label extends string> = (text: string, vector?: Float32Array) => Record<Label, number>;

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
    const features = wordFeatures(text);
    const any = 1 / (1 + Math.exp(-(vector ? scorers.any : scorers.anyByWords)(features, vector)));
    const odds = scorers.which.map((scorer) => Math.exp(scorer(features, vector)));
    const total = odds.reduce((sum, each) => sum + each, 0);
    const shares = labels.map((label, at) => [label, total ? (any * (odds[at] ?? 0)) / total : any]);
    return Object.fromEntries([[none, 1 - any], ...shares]);
  };
}
