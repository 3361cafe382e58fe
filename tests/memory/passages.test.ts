import fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOf } from "~/domain/memory/recall/excerpt";
import { passagesOf, passageTexts } from "~/domain/memory/recall/passages";
import { addVectors, Comparer, compact, vectorCount } from "~/services/sentences/compact-vectors";
import { ENCODER_DIMENSIONS } from "~/services/sentences/encoder";
import { dot } from "~/services/sentences/vectors";

const numbers = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => from + at).join(" ");

test("passages are twelve words that overlap by half, and a short message is one", () => {
  expect(passageTexts(numbers(0, 14))).toEqual([numbers(0, 14)]);
  expect(passageTexts(numbers(0, 20))).toEqual([numbers(0, 12), numbers(6, 18), numbers(8, 20)]);
});

test.each([numbers(0, 1000), "猫".repeat(4000), "a".repeat(4000)])(
  "a long message is covered by few (%#)",
  (text) => {
    const passages = passagesOf(text);
    expect(passages.length).toBeLessThanOrEqual(32);
    expect([passages[0].start, passages.at(-1)?.end]).toEqual([0, text.length]);
    for (const [at, { start }] of passages.slice(1).entries()) expect(start).toBeLessThan(passages[at].end);
  },
);

test.each([
  ["It rained. We saw a HERON by the weir! Then tea.", "We saw a HERON by the weir!"],
  ["first line\nthe HERON\nlast line", "the HERON"],
  [`${numbers(0, 20)}, then a HERON went by, ${numbers(0, 20)}`, "then a HERON went by,"],
  [`${numbers(0, 20)} HERON ${numbers(0, 20)}`, `${numbers(12, 20)} HERON ${numbers(0, 8)}`],
])("an excerpt is widened to a sentence, a clause or a few words (%#)", (text, excerpt) => {
  const start = text.indexOf("HERON");
  expect(excerptOf(text, { start, end: start + 5 })).toBe(excerpt);
});

test("an excerpt is part of its message and holds its passage, whatever is said", () => {
  const word = fc.oneof(fc.string({ unit: "grapheme", maxLength: 5 }), fc.constantFrom("a.", "b,", "\n"));
  fc.assert(
    fc.property(fc.array(word, { maxLength: 80, size: "max" }), (words) => {
      const text = words.join(" ");
      for (const passage of passagesOf(text)) {
        expect(text).toContain(excerptOf(text, passage));
        expect(excerptOf(text, passage)).toContain(text.slice(passage.start, passage.end).trim());
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("compact vectors keep their products, and their sum", () => {
  const vectors = [1, 2].map((seed) => {
    const parts = Float32Array.from(
      { length: ENCODER_DIMENSIONS },
      (_, at) => Math.sin(at * at * seed) + Math.sin(at),
    );
    const length = Math.hypot(...parts);
    return parts.map((part) => part / length);
  });
  const [one, other] = vectors;
  const stored = compact(vectors);
  const comparer = new Comparer(one);
  expect([vectorCount(stored), vectorCount(null)]).toEqual([2, 0]);
  expect(comparer.with(stored, 0)).toBeGreaterThan(0.9);
  expect(comparer.with(stored, 1)).toBeCloseTo(dot(one, other), 1);
  const sum = new Float32Array(ENCODER_DIMENSIONS);
  addVectors(sum, stored);
  expect(dot(sum, one)).toBeCloseTo(comparer.with(stored, 0) + comparer.with(stored, 1));
});
