export const CANCEL_CHOICES = {
  price: "It costs too much",
  replies: "His replies were not good enough",
  memory: "He did not remember things",
  faults: "Something did not work",
  time: "I no longer use it",
  other: "Something else",
} as const;

export type CancelChoice = keyof typeof CANCEL_CHOICES;
