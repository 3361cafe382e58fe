import type { SentenceModel } from "~/services/sentences/sentence-model";
import { asksIfReal } from "./asks-if-real";
import { findCrisis } from "./crisis/find-crisis";
import { TRAINED } from "./crisis/trained";
import { languageOf } from "./language";
import type { CrisisKind, Language } from "./notices";
import { plainText } from "./plain-text";
import { saysUnder18 } from "./under-18";

export interface CareVerdict {
  crisis: CrisisKind | undefined;
  language: Language;
  saysUnder18: boolean;
  asksIfReal: boolean;
  /** The sentence model gave no answer, so the words alone were judged. */
  fellBack: boolean;
}

/** Reads an incoming message. It never throws, and works without the sentence model. */
export async function checkCare(text: string, sentences: SentenceModel): Promise<CareVerdict> {
  const plain = plainText(text);
  // The other checks run while the sentence model reads.
  let fellBack = false;
  const embed: SentenceModel["embed"] = (...request) =>
    sentences.embed(...request).catch((error) => {
      fellBack = true;
      throw error;
    });
  const crisis = findCrisis(TRAINED, plain, { ...sentences, embed });
  return {
    language: languageOf(plain),
    saysUnder18: saysUnder18(text),
    asksIfReal: asksIfReal(plain),
    crisis: await crisis,
    fellBack,
  };
}
