import fc from "fast-check";
import { expect, test } from "vitest";
import { SENTENCE_DIMENSIONS } from "~/services/sentences/sentence-model";
import { dot, PackedVectors, packVector, VECTOR_BYTES } from "~/services/sentences/vectors";

const unitVector = fc
  .int16Array({ minLength: SENTENCE_DIMENSIONS, maxLength: SENTENCE_DIMENSIONS })
  .filter((parts) => parts.some(Boolean))
  .map((parts) => Float32Array.from(parts, (part) => part / Math.hypot(...parts)));

test("packed vectors multiply and add as the vectors do, wherever they lie", () => {
  const vectors = fc.array(unitVector, { minLength: 1, maxLength: 4 });
  const check = (own, query, blanks) => {
    const packed = new PackedVectors(
      Buffer.concat([Buffer.alloc(blanks * VECTOR_BYTES), ...own.map(packVector)]),
    );
    const indices = own.map((_, at) => blanks + at);
    expect(packed.has(0)).toBe(blanks === 0);
    expect(packed.dots(query, indices)).toEqual(own.map((vector) => expect.closeTo(dot(vector, query), 2)));

    const sum = query.slice();
    packed.addTo(sum, indices);
    const wanted = own.reduce((total, vector) => total.map((part, at) => part + vector[at]), query);
    expect(Math.max(...sum.map((part, at) => Math.abs(part - wanted[at])))).toBeLessThan(0.005);
  };
  fc.assert(fc.property(vectors, unitVector, fc.nat(3000), check), { seed: 6, numRuns: 25 });
});

test("two sets of packed vectors can be used by turns", () => {
  const [one, other] = fc.sample(unitVector, { seed: 6, numRuns: 2 });
  const [first, second] = [one, other].map((vector) => new PackedVectors(packVector(vector)));
  expect([first, second, first, first].flatMap((packed) => packed.dots(one))).toEqual(
    [1, dot(other, one), 1, 1].map((wanted) => expect.closeTo(wanted, 2)),
  );
});
