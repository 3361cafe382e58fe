import { crc32, deflateSync } from "node:zlib";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
const EIGHT_BITS_INDEXED = [8, 3, 0, 0, 0];

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(name: string, data: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

const OPACITIES = Uint8Array.from({ length: 256 }, (_, opacity) => opacity);

/** A PNG of one colour, written as "#rrggbb". Each pixel has a share, from 0 to 1, of the `opacity`. */
export function tintedPng(color: string, opacity: number, shares: Float32Array, width: number): Buffer {
  const height = shares.length / width;
  const fullest = Math.min(1, opacity) * 255;
  // Each row starts with a zero, which says that it is not filtered.
  const rows = new Uint8ClampedArray((width + 1) * height);
  for (let row = 0; row < height; row++) {
    for (let at = row * width; at < (row + 1) * width; at++)
      rows[at + row + 1] = (shares[at] as number) * fullest;
  }
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", Buffer.concat([uint32(width), uint32(height), Buffer.from(EIGHT_BITS_INDEXED)])),
    chunk("PLTE", Buffer.alloc(3 * OPACITIES.length, color.slice(1), "hex")),
    chunk("tRNS", OPACITIES),
    chunk("IDAT", deflateSync(rows, { level: 1 })),
    chunk("IEND", new Uint8Array()),
  ]);
}
