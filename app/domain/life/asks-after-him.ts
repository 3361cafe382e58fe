import { SECOND } from "~/platform/clock";
import type { Encoder } from "~/services/sentences/encoder";
import { dot } from "~/services/sentences/vectors";

const EXAMPLES = ["How was your day?", "What have you been doing lately?", "How is your work going?"];
const ALIKE = 0.6;
const LAST_SENTENCES = 3;
const ENCODER_WAIT = 2 * SECOND;

/** Whether a message may be asking for his news, in any language. Without the encoder, any message may. */
export async function asksAfterHim(encoder: Encoder, said: string): Promise<boolean> {
  const sentences = said
    .trim()
    .split(/(?<=[.!?…])\s+|\n+/)
    .slice(-LAST_SENTENCES);
  const signal = AbortSignal.timeout(ENCODER_WAIT);
  const vectors = await encoder.embed([...EXAMPLES, ...sentences], { signal }).catch(() => undefined);
  if (!vectors) return true;
  const examples = vectors.splice(0, EXAMPLES.length);
  return vectors.some((vector) => examples.some((example) => dot(example, vector) >= ALIKE));
}
