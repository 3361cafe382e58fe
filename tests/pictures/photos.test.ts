import fc from "fast-check";
import sharp from "sharp";
import { afterAll, describe, expect, test } from "vitest";
import { connectPhotos } from "~/services/photos/connect";
import { CAMERA, colourAt, LOOKS, noise, sidewaysHeic, sidewaysJpeg, twoColours } from "./samples";

const photos = connectPhotos();
afterAll(() => photos.close());

const FORMATS = ["jpeg", "png", "webp", "gif"] as const;
const fault = (code: string) => ({ name: "ProviderError", reason: "invalid", code });

describe("an upload", () => {
  test.each(FORMATS)("is read as %s, and never enlarged", async (format) => {
    const picture = await photos.prepare(await twoColours().toFormat(format).toBuffer());
    expect(picture).toMatchObject({ type: "image/jpeg", width: 240, height: 160 });
    expect(await colourAt(picture.bytes, 0.2, 0.5)).toBe("red");
    expect(await colourAt(picture.small.bytes, 0.8, 0.5)).toBe("blue");
  });

  test.each([
    ["JPEG", sidewaysJpeg],
    ["HEIC", sidewaysHeic],
  ])("from a phone, as %s, is turned upright and loses its metadata", async (_, make) => {
    const original = await make();
    expect(original.includes(CAMERA)).toBe(true);
    const picture = await photos.prepare(original);
    for (const { bytes, width, height } of [picture, picture.small]) {
      expect([width, height]).toEqual([160, 240]);
      expect([await colourAt(bytes, 0.5, 0.2), await colourAt(bytes, 0.5, 0.8)]).toEqual(["red", "blue"]);
      const { exif, xmp, iptc, orientation } = await sharp(bytes).metadata();
      expect(exif ?? xmp ?? iptc ?? orientation).toBeUndefined();
      expect(Buffer.from(bytes).includes(CAMERA)).toBe(false);
    }
  });

  test("is shrunk to two sizes", async () => {
    const picture = await photos.prepare(await twoColours(4000, 3000).jpeg().toBuffer());
    expect(picture).toMatchObject({ width: 1600, height: 1200, small: { width: 640, height: 480 } });
    expect(await sharp(picture.small.bytes).metadata()).toMatchObject({ format: "webp", width: 640 });
  });

  test.each([
    ["CMYK", () => twoColours().toColourspace("cmyk").jpeg()],
    ["16 bits", () => twoColours().toColourspace("rgb16").png()],
    ["Display P3", () => twoColours().withIccProfile("p3").jpeg()],
  ])("keeps its colours from %s", async (_, make) => {
    const { bytes } = await photos.prepare(await make().toBuffer());
    const [red = 0, green = 0, blue = 0] = await sharp(bytes).raw().toBuffer();
    expect(red).toBeGreaterThan(220);
    expect(Math.max(green, blue)).toBeLessThan(45);
  });

  test("keeps its transparency", async () => {
    const picture = await photos.prepare(await twoColours().ensureAlpha(0.5).png().toBuffer());
    expect(await sharp(picture.bytes).metadata()).toMatchObject({ format: "webp", hasAlpha: true });
  });

  test("that moves does so only in its full size", async () => {
    const frames = await Promise.all(
      [twoColours(), twoColours().flop()].map((frame) => frame.png().toBuffer()),
    );
    const picture = await photos.prepare(
      await sharp(frames, { join: { animated: true } })
        .gif()
        .toBuffer(),
    );
    expect(picture).toMatchObject({ width: 240, height: 160 });
    expect((await sharp(picture.bytes).metadata()).pages).toBe(2);
    expect((await sharp(picture.small.bytes).metadata()).pages).toBeUndefined();
  });
});

test("an AVIF is taken", async () => {
  const avif = await twoColours().avif({ effort: 0 }).toBuffer();
  const { width, height } = await sharp(avif).metadata();
  expect(await photos.prepare(avif)).toMatchObject({ width, height });
});

describe("an unusable file", () => {
  test.each([
    ["nothing", async () => Buffer.alloc(0)],
    ["text", async () => Buffer.from("Dear diary")],
    ["SVG", async () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
    ["TIFF", () => twoColours().tiff().toBuffer()],
  ])("that holds %s is the wrong format", async (_, make) => {
    await expect(photos.prepare(await make())).rejects.toMatchObject(fault("format"));
  });

  test.each([...FORMATS, "heic"] as const)("that is a cut-off %s is damaged", async (format) => {
    const whole = format === "heic" ? sidewaysHeic() : await noise().toFormat(format).toBuffer();
    for (const share of [0.05, 0.5, 0.7]) {
      const part = whole.subarray(0, Math.floor(whole.length * share));
      await expect(photos.prepare(part)).rejects.toMatchObject(fault("damaged"));
    }
  });

  test("of over 60 megapixels is too large", async () => {
    const jpeg = await twoColours().jpeg().toBuffer();
    const size = jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5;
    jpeg.writeUInt16BE(6001, size);
    jpeg.writeUInt16BE(10_000, size + 2);
    const heic = sidewaysHeic();
    heic.writeUInt32BE(10_000, heic.indexOf("ispe") + 8);
    heic.writeUInt32BE(6001, heic.indexOf("ispe") + 12);
    for (const file of [jpeg, heic])
      await expect(photos.prepare(file)).rejects.toMatchObject(fault("too-large"));
  });

  test("with any byte changed gives a picture or a named fault", async () => {
    const files = [await sidewaysJpeg(), sidewaysHeic(), await twoColours().png().toBuffer()];
    const change = fc.asyncProperty(
      fc.constantFrom(...files),
      fc.nat(),
      fc.nat(255),
      async (file, at, byte) => {
        const changed = Buffer.from(file);
        changed[at % changed.length] = byte;
        const outcome = await photos.prepare(changed).then(
          ({ type }) => type,
          ({ code }) => code,
        );
        expect(["image/jpeg", "format", "damaged", "too-large"]).toContain(outcome);
      },
    );
    await fc.assert(change, { seed: 7, numRuns: 40 });
  });
});

test("his pictures carry the AI marker in both sizes", async () => {
  const portrait = await photos.illustrate(LOOKS, 1);
  expect(portrait).toMatchObject({ type: "image/jpeg", width: 960, height: 1200 });
  const generated = await photos.finishGenerated(await twoColours().png().toBuffer());
  for (const { bytes } of [portrait, portrait.small, generated, generated.small]) {
    expect(String((await sharp(bytes).metadata()).xmp)).toContain(
      "digitalsourcetype/trainedAlgorithmicMedia",
    );
  }
});

test("a vision model gets a small JPEG", async () => {
  const jpeg = await photos.forModel(await twoColours(2000, 1000).webp().toBuffer());
  expect(await sharp(jpeg).metadata()).toMatchObject({ format: "jpeg", width: 1024, height: 512 });
});

test("the decoder starts again after it has rested", async () => {
  const resting = connectPhotos(1);
  expect(await resting.check()).toEqual([]);
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(await resting.check()).toEqual([]);
  resting.close();
  expect(await resting.check()).toEqual([expect.stringContaining("cannot be processed")]);
});

test("a photo goes ahead of waiting portraits, and is not read before its turn", async () => {
  const bytes = await sidewaysJpeg();
  const order: string[] = [];
  async function read() {
    order.push("photo");
    return bytes;
  }
  const portraits = [1, 2, 3].map((seed) =>
    photos.illustrate(LOOKS, seed).then(() => order.push("portrait")),
  );
  const photo = photos.prepare({ byteLength: bytes.length, read });
  expect(order).toEqual([]);
  await Promise.all([...portraits, photo]);
  expect(order.slice(2)).toEqual(["portrait", "portrait"]);
});
