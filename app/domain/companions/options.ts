import {
  BEARDS,
  BODY_TYPES,
  ETHNICITIES,
  EYE_COLORS,
  GLASSES,
  HAIR_COLORS,
  HAIR_LENGTHS,
} from "~/services/images/looks";
import { SPEAKING_STYLES, TONES, VOICE_TYPES } from "~/services/speech/catalogue";

export const CHOICES = {
  ethnicity: { label: "Race", values: ETHNICITIES },
  eyeColor: { label: "Eye color", values: EYE_COLORS },
  bodyType: { label: "Body type", values: BODY_TYPES },
  hairLength: { label: "Hair length", values: HAIR_LENGTHS },
  hairColor: { label: "Hair color", values: HAIR_COLORS },
  beard: { label: "Beard", values: BEARDS },
  glasses: { label: "Glasses", values: GLASSES },
  speakingStyle: { label: "Speaking style", values: SPEAKING_STYLES },
  voiceType: { label: "Voice type", values: VOICE_TYPES },
  tone: { label: "Tone", values: TONES },
} as const;

export const STORY_FIELDS = ["name", "occupation", "biography", "hobbies"] as const;
export const LOOKS_FIELDS = ["age", "ethnicity", "eyeColor", "bodyType", "hairLength", "hairColor"] as const;
export const OPTIONAL_LOOKS = ["beard", "glasses", "lookNote"] as const;
export const VOICE_FIELDS = ["speakingStyle", "voiceType", "tone"] as const;
export const HIS_FIELDS = [...STORY_FIELDS, ...LOOKS_FIELDS, ...OPTIONAL_LOOKS, ...VOICE_FIELDS];
/** Asked for at creation, and afterwards changed in Settings. */
export const OUR_FIELDS = ["howWeMet", "weddingDate", "birthday"] as const;
export const PROFILE_FIELDS = [...HIS_FIELDS, ...OUR_FIELDS];

/** The form as typed. */
export type ProfileFields = Partial<Record<(typeof PROFILE_FIELDS)[number], string>>;

export const SHORTEST_BIOGRAPHY = 50;

/** Words around the number are fine ("35 years"); a sign, a fraction or a second number is not. */
export function readAge(typed = ""): number | { problem: string } {
  const text = typed.normalize("NFKC").trim();
  if (text === "") return { problem: "Age is required" };
  const digits = /^[^\d.,−-]*(\d+)\D*$/.exec(text)?.[1];
  if (!digits) return { problem: "Please enter a valid age" };
  const age = Number(digits);
  if (age < 18) return { problem: "Age must be 18 or older" };
  return age > 100 ? { problem: "Age must be 100 or younger" } : age;
}
