import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defaultModelsDir } from "~/platform/folders";
import { embeddedEncoder } from "~/services/sentences/embedded-encoder";
import { ENCODER_DIMENSIONS, ENCODER_MODEL, type Encoder } from "~/services/sentences/encoder";

const KEY_BYTES = 20;
const RECORD_BYTES = KEY_BYTES + ENCODER_DIMENSIONS * Float32Array.BYTES_PER_ELEMENT;

/** The real encoder, with its vectors kept beside the models, so that a second run takes seconds. */
export function cachedEncoder(): Encoder {
  const modelsDir = process.env.MODELS_DIR || defaultModelsDir();
  const file = join(modelsDir, `vectors-${ENCODER_MODEL.commit}.bin`);
  const encoder = embeddedEncoder(modelsDir);
  const known = new Map<string, Float32Array>();
  const stored = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  for (let at = 0; at + RECORD_BYTES <= stored.length; at += RECORD_BYTES) {
    const parts = new Uint8Array(stored.subarray(at + KEY_BYTES, at + RECORD_BYTES));
    known.set(stored.toString("hex", at, at + KEY_BYTES), new Float32Array(parts.buffer));
  }

  async function vectorOf(text: string): Promise<Float32Array> {
    const key = createHash("sha1").update(text).digest("hex");
    let vector = known.get(key);
    if (!vector) {
      vector = Float32Array.from((await encoder.embed([text], { background: true }))[0] ?? []);
      known.set(key, vector);
      appendFileSync(file, Buffer.concat([Buffer.from(key, "hex"), Buffer.from(vector.buffer)]));
    }
    return vector;
  }

  return {
    async embed(texts) {
      const vectors: Float32Array[] = [];
      for (const text of texts) vectors.push(await vectorOf(text));
      return vectors;
    },
    close: () => encoder.close(),
  };
}
