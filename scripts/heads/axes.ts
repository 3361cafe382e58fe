// Finds the directions in which the training texts' vectors differ most. Every head must be trained again after it.
import { writeFileSync } from "node:fs";
import { AXES, quantise } from "~/services/reader/nearness";
import { ENCODER_DIMENSIONS } from "~/services/sentences/encoder";
import { cachedEncoder } from "./cached-encoder";
import { readExamples } from "./examples";

const ROUNDS = 6;
const SETS = ["everyday", "crisis", "age", "pressure", "picture", "sexual", "leaving", "real", "opt-out"];

function dot(one: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += (one[at] as number) * (other[at] as number);
  return sum;
}

function orthonormal(directions: Float64Array[]): Float64Array[] {
  const done: Float64Array[] = [];
  for (let direction of directions) {
    for (const axis of done) {
      const overlap = dot(direction, axis);
      direction = direction.map((part, at) => part - overlap * (axis[at] as number));
    }
    const length = Math.sqrt(dot(direction, direction));
    done.push(direction.map((part) => part / length));
  }
  return done;
}

const encoder = cachedEncoder();
const texts = SETS.flatMap((name) => readExamples(`training/${name}.txt`)).map(({ text }) => text);
const vectors = await encoder.embed(texts);
encoder.close();

const columns = Array.from({ length: ENCODER_DIMENSIONS }, (_, at) =>
  Float64Array.from(vectors, (vector) => vector[at] as number),
);
const moments = columns.map((column) => Float64Array.from(columns, (other) => dot(column, other)));
// Subspace iteration.
let axes: Float64Array[] = moments.slice(0, AXES);
for (let round = 0; round < ROUNDS; round++) {
  axes = orthonormal(axes.map((axis) => Float64Array.from(moments, (row) => dot(row, axis))));
}
const bytes = Buffer.concat(axes.map((axis) => Buffer.from(quantise(axis).buffer)));
writeFileSync(
  "app/services/reader/weights/axes.json",
  `${JSON.stringify({ axes: bytes.toString("base64") })}\n`,
);
