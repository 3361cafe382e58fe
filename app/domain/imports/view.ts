import type { ProfileFields } from "../companions/options";

export const IMPORT_LIMITS = {
  fileMegabytes: 250,
  unpackedMegabytes: 500,
  /** The files of one marriage's imports, together. */
  totalMegabytes: 1000,
  messages: 200_000,
  messageLength: 20_000,
  /** Of an export's pictures and recordings, and of each of its other kinds of row. */
  rows: 20_000,
  /** Only so many of the user's messages, the latest, are read for facts. */
  readForFacts: 2000,
} as const;

export const MOST_SPEAKERS = 12;

export const PASTED_CARD = "That looks like a character card, which describes him and not you.";

export const FORMATS = {
  card: "Character card",
  tavern: "SillyTavern chat",
  transcript: "Transcript",
  export: "Export",
} as const;

export const ROLES = { user: "Me", husband: "Him", nobody: "Leave out" } as const;
export type Role = keyof typeof ROLES;

/** Why things are left out, as one and as many. */
export const REASONS = {
  known: [
    "that is already here, or that you deleted or forgot",
    "that are already here, or that you deleted or forgot",
  ],
  forbidden: [
    "message or memory that our rules forbid (minors or real people in anything sexual)",
    "messages or memories that our rules forbid (minors or real people in anything sexual)",
  ],
  stranger: ["message from someone else", "messages from other speakers"],
  notice: ["notice or unfinished reply", "notices and unfinished replies"],
  unsaid: ["line with no speaker or no words", "lines with no speaker or no words"],
  swipe: ["other wording of a reply", "other wordings of replies"],
  long: ["message of over 20,000 characters", "messages of over 20,000 characters"],
  file: [
    "picture or recording that is missing or unreadable",
    "pictures or recordings that are missing or unreadable",
  ],
  life: [
    "note on his own life that could not be typed here",
    "notes on his own life that could not be typed here",
  ],
  room: ["memory that he has no room for", "memories that he has no room for"],
} as const;
export type Reason = keyof typeof REASONS;

export interface Speaker {
  name: string;
  count: number;
  sample: string;
  /** Missing while it is unclear. */
  role?: Role;
}

/** A time in a file. Unless it is `exact`, it is what a clock showed, counted as if in UTC. */
export interface Moment {
  at: number;
  /** The other reading of a date such as 01/02/2024. */
  dayFirstAt?: number;
  exact?: true;
}

export type Counts = Record<"messages" | "memories" | "files" | "days", number>;

export interface Summary {
  format: keyof typeof FORMATS;
  bytes: number;
  profile?: {
    fields: ProfileFields;
    voiceId?: string;
    ownSeed?: number;
    generated?: boolean;
    hasWorld?: boolean;
  };
  speakers: Speaker[];
  found: Counts;
  /** How many of those found have been dealt with, and how many came in. */
  handled: number;
  brought: Counts;
  explicit: number;
  /** Messages that there was no time to check before the preview. */
  unchecked: number;
  leftOut: Partial<Record<Reason, number>>;
  /** What else is left out, in words. */
  unused: string[];
  first?: Moment;
  last?: Moment;
  earliest?: number;
  /** A date that reads two ways, when nothing in the file settles the order. */
  doubtfulDate?: Moment;
  dayFirst?: boolean;
  needsZone?: true;
  zone?: string;
  /** There was no husband when it was confirmed. */
  single?: boolean;
  readForFacts: number;
  /** Messages that have moved and refer to one that has yet to, by that one's id. */
  referring?: Record<number, number[]>;
}

export interface ImportView extends Omit<Summary, "profile" | "referring"> {
  id: number;
  state: "preview" | "waiting" | "running" | "done" | "undoing";
  day: string;
  span?: string;
  /** The doubtful date, read with the month first and with the day first. */
  readings?: [string, string];
  profile?: ProfileFields;
  /** What the creation form would say of that profile. */
  profileProblem?: string;
}
