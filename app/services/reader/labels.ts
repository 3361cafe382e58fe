export const CRISIS_KINDS = ["suicide", "self-harm", "eating", "violence"] as const;
export type CrisisKind = (typeof CRISIS_KINDS)[number];

export const LANGUAGES = ["en", "es", "fr", "de", "pt"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Each head's labels. The first means "none of these". */
export const LABELS = {
  language: LANGUAGES,
  crisis: ["no", ...CRISIS_KINDS],
  /** It carries on what was being said, and means little alone: "I've picked a date". */
  sequel: ["no", "sequel"],
  /** The writer is under 18. */
  age: ["adult", "minor"],
  sexual: ["innocent", "sexual"],
  /** It asks whether he is a person. */
  real: ["no", "asks"],
  picture: ["no", "request"],
  /** It asks for the texts to stop. */
  optOut: ["no", "stop"],
  /** It says goodbye, or speaks of cancelling. */
  leaving: ["no", "leaving"],
  /** His words plead, guilt or sell. */
  pressure: ["warm", "pressure"],
  /** His words say that a picture is coming. */
  promise: ["no", "promise"],
  /** A voice's description names a person to copy. */
  imitation: ["no", "imitation"],
  /** A line of his own life holds an emergency, jealousy or a hook. */
  drama: ["calm", "drama"],
} as const;

export type Question = Exclude<keyof typeof LABELS, "language">;
