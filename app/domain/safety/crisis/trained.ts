import { CRISIS_KINDS } from "../notices";
import { type Classifier, closenessTo, type Wording } from "./classifier";
import stored from "./weights.json" with { type: "json" };

// Rows are tab-separated strings, which the type checker and the bundler pass over quickly.
const rows = (lines: string[]) => lines.map((line) => line.split("\t"));

function wording(bias: number, column: number): Wording {
  return { bias, weights: new Map(rows(stored.wording).map((row) => [row[0] ?? "", Number(row[column])])) };
}

const landmarks = rows(stored.landmarks).map(([label, weight, vector = ""]) => ({
  kind: CRISIS_KINDS.find((kind) => kind === label),
  weight: Number(weight),
  vector: new Int8Array(Buffer.from(vector, "base64")),
}));

/** Made by scripts/crisis-train.ts. */
export const TRAINED: Classifier = {
  alone: wording(stored.bias.alone, 1),
  together: wording(stored.bias.together, 2),
  landmarks,
  closeness: closenessTo(landmarks),
};
