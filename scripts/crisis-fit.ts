import {
  type Classifier,
  closenessTo,
  VECTOR_SCALE,
  type Wording,
  wordingOf,
} from "~/domain/safety/crisis/classifier";
import type { Features } from "~/domain/safety/crisis/features";
import { plainText } from "~/domain/safety/plain-text";
import { type Example, kindOf } from "./crisis-sets";

export interface Row extends Example {
  side: 1 | -1;
  features: Features;
  vector: Int8Array;
  /** To every row of the whole set, by `index`. */
  closeness: Float32Array;
  index: number;
}

const ROUNDS = 25;
/** A referral on a plain everyday message is the costliest false alarm. */
const costOf = (row: Row) => (row.label === "ordinary" ? 8 : 3);

export function rowsOf(examples: Example[], vectors: Float32Array[]): Row[] {
  const rows = examples.map((example, index) => ({
    ...example,
    index,
    vector: Int8Array.from(vectors[index] ?? [], (part) => Math.round(part * VECTOR_SCALE)),
    side: kindOf(example) ? (1 as const) : (-1 as const),
    features: wordingOf(plainText(example.text)),
  }));
  const columns = vectors.map(closenessTo(rows));
  return rows.map((row) => ({
    ...row,
    closeness: Float32Array.from(columns, (column) => column[row.index] ?? 0),
  }));
}

export function fitClassifier(rows: Row[]): Classifier {
  const together = descend(rows, true);
  const landmarks = [...together.pulls]
    .filter(([, pull]) => pull > 0)
    .map(([row, pull]) => ({ vector: row.vector, weight: pull * row.side, kind: kindOf(row) }));
  return {
    alone: descend(rows, false).wording,
    together: together.wording,
    landmarks,
    closeness: closenessTo(landmarks),
  };
}

/** Dual coordinate descent on the squared hinge loss. A row's pull is its dual variable. */
function descend(rows: Row[], withMeaning: boolean): { wording: Wording; pulls: Map<Row, number> } {
  const weights = new Map(sharedFeatures(rows).map((name) => [name, 0]));
  const pulls = new Map<Row, number>();
  const meaning = new Float64Array(rows[0]?.closeness.length ?? 0);
  // A fixed scramble: the set is sorted by label, which would slow the descent.
  const order = rows.toSorted((one, other) => Math.sin(one.index) - Math.sin(other.index));
  let bias = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const row of order) {
      const features = [...row.features].filter(([name]) => weights.has(name));
      const softness = 1 / (2 * costOf(row));
      let score = bias + (meaning[row.index] as number);
      let curvature = 1 + softness + Number(withMeaning);
      for (const [name, value] of features) {
        score += value * (weights.get(name) ?? 0);
        curvature += value * value;
      }
      const pull = pulls.get(row) ?? 0;
      const next = Math.max(0, pull - (row.side * score - 1 + softness * pull) / curvature);
      const step = (next - pull) * row.side;
      if (step === 0) continue;
      pulls.set(row, next);
      bias += step;
      for (const [name, value] of features) weights.set(name, (weights.get(name) ?? 0) + step * value);
      if (!withMeaning) continue;
      for (let at = 0; at < meaning.length; at++) {
        meaning[at] = (meaning[at] as number) + step * (row.closeness[at] as number);
      }
    }
  }
  return { wording: { bias, weights }, pulls };
}

/** A feature of one message alone would only memorise it. */
function sharedFeatures(rows: Row[]): string[] {
  const counts = new Map<string, number>();
  for (const row of rows)
    for (const name of row.features.keys()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].flatMap(([name, count]) => (count > 1 ? [name] : [])).sort();
}
