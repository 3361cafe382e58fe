import { specific } from "~/services/reader/memory-heads";
import type { Encoder } from "~/services/sentences/encoder";
import { stemSet } from "./words";

/** A word that could be the answer to a question about someone's life: "kiwi" or "Leeds", but not "told". */
export interface Specific {
  word: string;
  /** It has a capital inside a sentence. */
  named: boolean;
  vector: Float32Array | undefined;
}

const WORD = /(?<opens>^|[.!?…:*"“¿¡\n]\s*)?(?<word>[\p{L}\p{N}][\p{L}\p{N}\p{M}'’]*)/gu;
/** A capital inside a sentence nearly settles it, though German gives one to every noun. */
const LEAST = { capitalised: 0.1, other: 0.5 };

/** The specifics in a text, apart from those whose stems are already `known`. */
export async function specificsIn(
  encoder: Encoder,
  text: string,
  known = new Set<string>(),
): Promise<Specific[]> {
  const words = [...text.matchAll(WORD)]
    .map(({ groups: { opens, word = "" } = {} }) => ({
      word,
      named: opens === undefined && /^\p{Lu}/u.test(word),
    }))
    .filter(({ word }) => [...stemSet(word)].some((stem) => !known.has(stem)));
  const texts = words.map(({ word }) => word.toLowerCase());
  const vectors = await encoder.embed(texts).catch(() => undefined);
  return words
    .map((found, at) => ({ ...found, vector: vectors?.[at] }))
    .filter(({ word, named, vector }) => {
      if (/\d/.test(word)) return true;
      // Without the encoder, a word's spelling says too little.
      if (!vector) return named;
      return specific(word.toLowerCase(), vector).specific >= LEAST[named ? "capitalised" : "other"];
    });
}
