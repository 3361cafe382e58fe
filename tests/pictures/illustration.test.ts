import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { drawPortrait } from "~/services/images/illustration/draw";
import { Pen } from "~/services/images/illustration/pen";
import { imagineSitter } from "~/services/images/illustration/sitter";
import {
  BODY_TYPES,
  ETHNICITIES,
  EYE_COLORS,
  HAIR_COLORS,
  HAIR_LENGTHS,
  type Looks,
} from "~/services/images/looks";
import { LOOKS } from "./samples";

const anyLooks = fc.record({
  ethnicity: fc.constantFrom(...ETHNICITIES),
  eyeColor: fc.constantFrom(...EYE_COLORS),
  bodyType: fc.constantFrom(...BODY_TYPES),
  hairLength: fc.constantFrom(...HAIR_LENGTHS),
  hairColor: fc.constantFrom(...HAIR_COLORS),
  age: fc.integer({ min: 18, max: 100 }),
});

const pixels = (looks: Looks, seed: number) =>
  sharp(Buffer.from(drawPortrait(looks, seed)))
    .resize(240)
    .removeAlpha()
    .raw()
    .toBuffer();

const changedValues = (a: Buffer, b: Buffer) =>
  a.filter((value, at) => Math.abs(value - (b[at] ?? 0)) > 24).length;

test("the same looks and seed give the same picture, and another seed another man", async () => {
  expect(drawPortrait(LOOKS, 5)).toBe(drawPortrait({ ...LOOKS }, 5));
  expect(changedValues(await pixels(LOOKS, 5), await pixels(LOOKS, 6))).toBeGreaterThan(20_000);
});

test.each<[Partial<Looks>, number]>([
  [{ ethnicity: "black" }, 10_000],
  [{ bodyType: "slim" }, 4000],
  [{ hairLength: "long-locs" }, 10_000],
  [{ hairColor: "blonde" }, 5000],
  [{ age: 80 }, 5000],
  [{ eyeColor: "blue" }, 20],
])("%o shows in the picture", async (change, least) => {
  const [before, after] = [await pixels(LOOKS, 5), await pixels({ ...LOOKS, ...change }, 5)];
  expect(changedValues(before, after)).toBeGreaterThan(least);
});

test("any looks give sound markup", () => {
  const sound = fc.property(anyLooks, fc.integer(), (looks, seed) => {
    const markup = drawPortrait(looks, seed).replace(/base64,[^"]+/g, "");
    expect(/NaN|undefined|Infinity|false|\[object/.exec(markup)?.[0]).toBeUndefined();
  });
  fc.assert(sound, { seed: 3, numRuns: 20 });
});

test("a man under 25 is never drawn clean-shaven", () => {
  const bearded = fc.property(
    anyLooks,
    fc.integer({ min: 18, max: 24 }),
    fc.integer(),
    (looks, age, seed) => {
      expect(imagineSitter({ ...looks, age }, seed).beard).not.toBe("shaved");
    },
  );
  fc.assert(bearded, { seed: 3 });
});

test.each([0.8, 3, 9])("a blur of %d looks like SVG's own filter, which is too slow to use", async (blur) => {
  const shape = (softness: number) =>
    new Pen().fill("50,40! 150,70 120,150 70,110", "#603020", 0.8, softness);
  const filter = `<filter id="f" filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="${blur}"/></filter>`;
  const drawn = (marks: string) =>
    sharp(
      Buffer.from(
        `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="600" viewBox="0 0 200 200">${marks}</svg>`,
      ),
    )
      .flatten({ background: "#fff" })
      .raw()
      .toBuffer();
  const [ours, filtered] = [
    await drawn(shape(blur)),
    await drawn(`${filter}<g filter="url(#f)">${shape(0)}</g>`),
  ];
  expect(changedValues(filtered, await drawn(""))).toBeGreaterThan(100_000);
  expect(changedValues(ours, filtered)).toBe(0);
  expect(drawPortrait(LOOKS, 5)).not.toContain("<filter");
});
