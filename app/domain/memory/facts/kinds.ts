export const FACT_KINDS = {
  event: "Plans and dates",
  person: "People and pets",
  about: "About you",
  health: "Health",
  home: "Home",
  work: "Work and study",
  taste: "Likes and habits",
  past: "Your past",
  note: "Other things",
} as const;

export type FactKind = keyof typeof FACT_KINDS;

/** Drawn from a message, kept with "remember this", or typed on the memories page. */
export type FactSource = "said" | "kept" | "kept-his" | "added" | "corrected";

export const FACT_LIMITS = {
  length: 300,
  /** What the user pins or types is never dropped, so it is limited instead. */
  own: 500,
  /** Beyond this, the oldest drawn fact gives way. Its message can still be recalled. */
  drawn: 1000,
} as const;

export interface FactView {
  id: number;
  text: string;
  kind: FactKind;
  source: FactSource;
  pinned: boolean;
  /** When it was told, in the user's zone. */
  day: string;
  messageId?: number;
  /** What it corrected. */
  was?: string;
  /** For a plan with a date: whether that has gone by. */
  past?: boolean;
}
