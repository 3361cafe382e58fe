import { readdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Progress } from "../progress";
import { aligned, ggufHeader } from "./gguf-format";
import { EIGHT_BIT, FLOAT_32, type Precision } from "./precision";
import { listTensors, readWeights } from "./safetensors";
import { describeSmolLm } from "./smollm";

/** Bounds the memory used. Rows change places only within an attention head, whose size divides this. */
const ROWS_AT_ONCE = 1024;

/** Rounding these does the most harm for the bytes that it saves, so they always keep eight bits. */
const SENSITIVE = /token_embd|attn_[kv]\.|blk\.[0-3]\.ffn_down/;

async function tensorsIn(folder: string) {
  const shards = (await readdir(folder)).filter((name) => name.endsWith(".safetensors")).sort();
  return (await Promise.all(shards.map((name) => listTensors(join(folder, name))))).flat();
}

async function* ggufParts(folder: string, wanted: Precision, progress: Progress) {
  const model = await describeSmolLm(folder);
  const tensors = (await tensorsIn(folder)).map((stored) => {
    const { shape } = stored;
    const name = model.rename(stored.name);
    const [width = 1, rows = 1] = shape.toReversed();
    const precision = rows === 1 ? FLOAT_32 : SENSITIVE.test(name) ? EIGHT_BIT : wanted;
    const bytes = aligned(rows * precision.rowBytes(width));
    return { stored, name, shape, type: precision.type, bytes, width, rows, precision };
  });
  yield ggufHeader(model.metadata, tensors);

  const total = tensors.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  for (const { stored, name, bytes, width, rows, precision } of tensors) {
    const rowBytes = precision.rowBytes(width);
    for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
      const count = Math.min(ROWS_AT_ONCE, rows - first);
      const weights = await readWeights(stored, first * width, count * width);
      const packed = Buffer.alloc(count * rowBytes);
      for (let row = 0; row < count; row++) {
        const from = model.sourceRow(name, row) * width;
        precision.pack(weights.subarray(from, from + width), packed.subarray(row * rowBytes));
      }
      yield packed;
    }
    yield Buffer.alloc(bytes - rows * rowBytes);
    done += bytes;
    progress.show(done, total);
  }
}

/** Turns the publisher's files into one GGUF file, which appears whole or not at all. */
export async function convertToGguf(
  folder: string,
  path: string,
  precision: Precision,
  progress: Progress,
): Promise<void> {
  await writeFile(`${path}.part`, ggufParts(folder, precision, progress), { flush: true });
  await rename(`${path}.part`, path);
}
