import { claim } from "~/services/reader/memory-heads";
import type { Encoder } from "~/services/sentences/encoder";
import { dot } from "~/services/sentences/vectors";
import { specificsIn } from "../memory/specifics";
import { stemSet } from "../memory/words";
import { formatted } from "../messages/formatting/formatted";
import { sentencesOf } from "../messages/formatting/sentence-ends";

export interface Grounds {
  /** All that he may draw on. */
  told: string;
  /** The part of it that matched best. It may be in another language than his reply. */
  closest: string;
}

const CLAIM = 0.4;
/** Close enough for a translation, and not for another colour or fruit. */
const SAME_WORD = 0.88;

/** Whether the reply states a specific about the user's life that he was never told. */
export async function invents(encoder: Encoder, reply: string, { told, closest }: Grounds): Promise<boolean> {
  const known = stemSet(told);
  for (const sentence of sentencesOf(formatted(reply).text)) {
    const unheard = await specificsIn(encoder, sentence, known);
    if (unheard.length === 0) continue;
    const [vector] = await encoder.embed([sentence]).catch(() => []);
    if (claim(sentence, vector).claim < CLAIM) continue;
    const heard = await specificsIn(encoder, closest);
    const isTranslation = (meaning?: Float32Array) =>
      meaning && heard.some((other) => other.vector && dot(meaning, other.vector) >= SAME_WORD);
    if (!unheard.every((word) => isTranslation(word.vector))) return true;
  }
  return false;
}
