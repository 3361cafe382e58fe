// Two kinds of question are not like their answers, in words or in meaning. Each is known by its likeness to a
// few examples, in any language.
import type { Encoder } from "~/services/sentences/encoder";
import { dot } from "~/services/sentences/vectors";

const EXAMPLES = {
  /** With a date, these ask for whatever was said then. */
  recap: [
    "What did we talk about?",
    "What did I tell you?",
    "What did you say?",
    "What happened?",
    "What did I do?",
  ],
  /** These ask after a recent quarrel. */
  peace: ["Are we ok?", "Are we good?", "Are you still angry with me?", "Do you forgive me?"],
  /** What is said in one. */
  quarrel: ["You hurt my feelings and I am angry with you.", "I'm sorry that I snapped at you."],
};
const ALIKE = 0.8;

type Examples = Record<keyof typeof EXAMPLES, Float32Array[]>;
const embedded = new WeakMap<Encoder, Examples>();

async function examplesFor(encoder: Encoder, signal: AbortSignal): Promise<Examples> {
  const embed = (texts: string[]) => encoder.embed(texts, { signal });
  const examples = embedded.get(encoder) ?? {
    recap: await embed(EXAMPLES.recap),
    peace: await embed(EXAMPLES.peace),
    quarrel: await embed(EXAMPLES.quarrel),
  };
  embedded.set(encoder, examples);
  return examples;
}

export interface Aim {
  at: "topic" | "recap" | "quarrel";
  /** What to look for. */
  vector: Float32Array;
}

/** `undated` is the question without the words that name its date, if it has one. */
export async function aimOf(
  encoder: Encoder,
  { vector, undated }: { vector: Float32Array; undated: string | undefined },
  signal: AbortSignal,
): Promise<Aim> {
  const { recap, peace, quarrel } = await examplesFor(encoder, signal);
  const [topic = vector] = undated === undefined ? [] : await encoder.embed([undated], { signal });
  const isLike = (examples: Float32Array[]) => examples.some((example) => dot(example, topic) >= ALIKE);
  if (undated !== undefined && isLike(recap)) return { at: "recap", vector: topic };
  if (!isLike(peace)) return { at: "topic", vector: topic };
  const sum = topic.map((_, at) => quarrel.reduce((total, example) => total + (example[at] ?? 0), 0));
  const length = Math.hypot(...sum);
  return { at: "quarrel", vector: sum.map((part) => part / length) };
}
