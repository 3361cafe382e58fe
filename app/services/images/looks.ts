export const ETHNICITIES = ["asian", "black", "hispanic", "white", "mixed"] as const;
export const EYE_COLORS = ["brown", "blue", "green", "hazel", "gray"] as const;
export const BODY_TYPES = ["athletic", "slim", "muscular", "average"] as const;
export const HAIR_LENGTHS = ["short", "medium", "long", "short-locs", "long-locs"] as const;
export const HAIR_COLORS = ["black", "brown", "blonde"] as const;
export const BEARDS = ["none", "stubble", "short", "full", "goatee"] as const;
export const GLASSES = ["no", "yes"] as const;

export interface Looks {
  ethnicity: (typeof ETHNICITIES)[number];
  eyeColor: (typeof EYE_COLORS)[number];
  bodyType: (typeof BODY_TYPES)[number];
  hairLength: (typeof HAIR_LENGTHS)[number];
  hairColor: (typeof HAIR_COLORS)[number];
  age: number;
  /** These three may be left to chance. */
  beard?: (typeof BEARDS)[number] | null;
  glasses?: (typeof GLASSES)[number] | null;
  /** In the user's words. Only a provider can follow it. */
  lookNote?: string | null;
}
