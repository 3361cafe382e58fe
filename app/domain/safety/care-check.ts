import type { ContentFlags } from "~/services/moderation/moderation";
import type { CrisisKind, Language } from "~/services/reader/labels";
import { languageOf, read } from "~/services/reader/reader";
import type { Encoder } from "~/services/sentences/encoder";
import { type AgeClaim, ageClaimIn } from "./age-claim";
import { unmistakableCrisis } from "./crisis-floor";
import { CUTS } from "./cuts";
import { plainText } from "./plain-text";

/** One that is not `clear` gets a quiet line in place of the full card. */
export interface Crisis {
  kind: CrisisKind;
  clear: boolean;
}

export interface CareVerdict {
  crisis: Crisis | undefined;
  language: Language;
  age: AgeClaim | undefined;
  asksIfReal: boolean;
  leaving: boolean;
  /** The reader's scores, for the checks that weigh them against something else. */
  sexual: number;
  picture: number;
  /** The encoder gave no answer, so the words alone were judged. */
  fellBack: boolean;
}

const QUESTIONS = ["crisis", "age", "real", "leaving", "sexual", "picture"] as const;

/** Reads what a user wrote, after the `earlier` turns, newest first. Never throws, and works without the encoder. */
export async function checkCare(
  encoder: Encoder,
  text: string,
  earlier: string[] = [],
): Promise<CareVerdict> {
  const reading = await read(encoder, text, QUESTIONS, earlier);
  const { scores, crisisKind, fellBack } = reading;
  const floor = unmistakableCrisis(plainText(text));
  const possible = scores.crisis >= (fellBack ? CUTS.crisis.quietByWords : CUTS.crisis.quiet);
  const clear = floor !== undefined || scores.crisis >= CUTS.crisis.clear;
  return {
    crisis: clear || possible ? { kind: floor ?? crisisKind, clear } : undefined,
    language: languageOf(text, earlier),
    age: ageClaimIn(text, reading, earlier[0]),
    asksIfReal: scores.real >= CUTS.real,
    leaving: scores.leaving >= CUTS.leaving.perhaps,
    sexual: scores.sexual,
    picture: scores.picture,
    fellBack,
  };
}

/** The hosted check can only add concern. Alone its word gets the quiet line, since it also flags fiction. */
export function withHostedFlags(care: CareVerdict, flags: ContentFlags | undefined): CareVerdict {
  if (!flags?.selfHarm && !flags?.violence) return care;
  const kind = care.crisis?.kind ?? (flags.selfHarm ? "suicide" : "violence");
  return { ...care, crisis: { kind, clear: care.crisis !== undefined } };
}
