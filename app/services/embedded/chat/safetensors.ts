import { type FileHandle, open } from "node:fs/promises";
import { z } from "zod";

const indexEntry = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface StoredTensor {
  name: string;
  shape: number[];
  path: string;
  position: number;
}

const WEIGHT_BYTES = 2;

async function withFile<Result>(path: string, work: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const file = await open(path);
  return work(file).finally(() => file.close());
}

async function readBytes(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  if (bytesRead < length) throw new Error("the weights file is cut short");
  return buffer;
}

/** A safetensors file is the length of a JSON index, that index, then the weights. */
export function listTensors(path: string): Promise<StoredTensor[]> {
  return withFile(path, async (file) => {
    const indexLength = Number((await readBytes(file, 0, 8)).readBigUInt64LE());
    const { __metadata__, ...index } = JSON.parse(String(await readBytes(file, 8, indexLength)));
    return Object.entries(index).map(([name, entry]) => {
      const { shape, data_offsets } = indexEntry.parse(entry);
      return { name, shape, path, position: 8 + indexLength + data_offsets[0] };
    });
  });
}

export async function readWeights(tensor: StoredTensor, first: number, count: number): Promise<Float32Array> {
  const start = tensor.position + first * WEIGHT_BYTES;
  const bytes = await withFile(tensor.path, (file) => readBytes(file, start, count * WEIGHT_BYTES));
  const narrow = new Uint16Array(bytes.buffer);
  const wide = new Uint32Array(count);
  // A bfloat16 is the upper half of a float32.
  for (let i = 0; i < count; i++) wide[i] = (narrow[i] ?? 0) << 16;
  return new Float32Array(wide.buffer);
}
