import { noise } from "../../tests/pictures/samples";

const MEGABYTE = 2 ** 20;

/** Decoders ignore what follows a JPEG's end. */
const padded = (bytes: Buffer, megabytes: number) => new Blob([Buffer.concat([bytes], megabytes * MEGABYTE)]);

/** Twelve megapixels of noise, which is the slowest kind of picture to decode. */
export async function photoOf(megabytes: number): Promise<Blob> {
  const tile = await noise(500, 500).png().toBuffer();
  const photo = noise(1, 1)
    .resize(4000, 3000)
    .composite([{ input: tile, tile: true }]);
  return padded(await photo.jpeg({ quality: 90 }).toBuffer(), megabytes);
}

/** A WAV in studio quality, of a tone that comes and goes as speech does. */
export function recordingOf(megabytes: number): Blob {
  const [rate, channels, sampleBytes] = [96_000, 2, 4];
  const file = Buffer.alloc(megabytes * MEGABYTE + 4);
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(channels, 22);
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(rate * channels * sampleBytes, 28);
  file.writeUInt16LE(channels * sampleBytes, 32);
  file.writeUInt16LE(8 * sampleBytes, 34);
  file.write("data", 36);
  file.writeUInt32LE(file.length - 44, 40);
  for (let at = 44; at < file.length; at += sampleBytes) {
    const turn = (2 * Math.PI * at) / (rate * channels * sampleBytes);
    file.writeInt32LE(Math.sin(180 * turn) * Math.max(0, Math.sin(2 * turn)) * 2 ** 30, at);
  }
  return new Blob([file]);
}
