import fc from "fast-check";
import { expect, test } from "vitest";
import { knownModel } from "~/services/embedded/chat/known-models";
import { EIGHT_BIT, FOUR_BIT, LEVELS } from "~/services/embedded/chat/precision";

function fromHalf(bits: number): number {
  if (bits >= 0x8000) return -fromHalf(bits - 0x8000);
  const [exponent, fraction] = [bits >> 10, (bits % 1024) / 1024];
  return exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
}

test("an 8-bit block gives back each weight to within half a step, and its scale's rounding", () => {
  const block = fc.float32Array({ minLength: 32, maxLength: 32, min: -1, max: 1, noNaN: true });
  fc.assert(
    fc.property(block, fc.constantFrom(0, 1e-4, 0.02, 1, 30), (values, size) => {
      const weights = values.map((value) => value * size);
      const packed = Buffer.alloc(EIGHT_BIT.rowBytes(32));
      EIGHT_BIT.pack(weights, packed);
      const scale = fromHalf(packed.readUInt16LE());
      const errors = weights.map((weight, i) => Math.abs(packed.readInt8(2 + i) * scale - weight));
      const step = Math.max(...weights.map(Math.abs)) / 127;
      expect(Math.max(...errors)).toBeLessThanOrEqual(0.57 * step + 127 * 2 ** -25);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([0, 0.02, -0.02, 3])("four bits give back weights of size %d to within a tenth", (size) => {
  const weights = Float32Array.from({ length: 64 }, (_, i) => size * Math.sin(i) * Math.cos(i * i));
  const packed = Buffer.alloc(FOUR_BIT.rowBytes(64));
  FOUR_BIT.pack(weights, packed);
  const errors = weights.map((weight, i) => {
    const block = packed.subarray(Math.floor(i / 32) * FOUR_BIT.rowBytes(32));
    const level = (block.readUInt8(2 + (i % 16)) >> (i % 32 < 16 ? 0 : 4)) & 15;
    return (LEVELS[level] ?? 0) * fromHalf(block.readUInt16LE()) - weight;
  });
  expect(Math.hypot(...errors)).toBeLessThanOrEqual(0.1 * Math.hypot(...weights));
});

test.each([
  ["HuggingFaceTB/SmolLM2-1.7B-Instruct", EIGHT_BIT],
  ["SmolLM3-3B", EIGHT_BIT],
  ["SmolLM3-3B:q8", EIGHT_BIT],
  ["HuggingFaceTB/SmolLM3-3B:q4", FOUR_BIT],
  ["SmolLM3-3B:q3", undefined],
  ["models/SmolLM3-3B", undefined],
])("%s names its precision", (name, precision) => {
  expect(knownModel(name)?.precision).toBe(precision);
});
