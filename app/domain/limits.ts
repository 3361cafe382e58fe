/** The most characters that each kind of text may have. */
export const TEXT_LIMITS = {
  message: 4000,
  biography: 4000,
  hobbies: 1000,
  name: 80,
  email: 254,
  password: 256,
  aboutMe: 1000,
  talkStyle: 500,
  reason: 1000,
  howWeMet: 1000,
  world: 2000,
  hint: 200,
  lookNote: 200,
} as const;

export const BODY_LIMITS = { uploadMegabytes: 20, otherKilobytes: 256 } as const;

/** How many of each action one key (an address, an email or a user) gets in so many minutes. */
export const RATE_LIMITS = {
  signIn: {
    most: 20,
    minutes: 15,
    message: "Too many login attempts. Please wait a few minutes and try again.",
  },
  signInsFromAddress: {
    most: 300,
    minutes: 15,
    message: "Too many login attempts. Please wait a few minutes and try again.",
  },
  signup: {
    most: 60,
    minutes: 15,
    message: "Too many signup attempts. Please wait a few minutes and try again.",
  },
  email: {
    most: 6,
    minutes: 15,
    message: "Too many emails requested. Please wait a few minutes and try again.",
  },
  emailsFromAddress: {
    most: 60,
    minutes: 15,
    message: "Too many emails requested. Please wait a few minutes and try again.",
  },
  console: {
    most: 5,
    minutes: 15,
    message: "Too many attempts. Please wait 15 minutes and try again.",
  },
  code: { most: 10, minutes: 60, message: "Too many codes requested. Please wait an hour and try again." },
  message: {
    most: 300,
    minutes: 10,
    message: "Too many messages: the limit is 300 in ten minutes. Please wait a few minutes and try again.",
  },
  generation: {
    most: 60,
    minutes: 10,
    message: "Too many requests: the limit is 60 in ten minutes. Please wait a few minutes and try again.",
  },
  recordingWithoutMinutes: {
    most: 10,
    minutes: 60,
    message: "You have no voice minutes left. You can still type.",
  },
  import: {
    most: 60,
    minutes: 60,
    message: "Too many files: the limit is 60 in an hour. Please wait a while and try again.",
  },
  // An import uses up message ids even when it is undone, and the whole site has 2^31 of them.
  importedMessages: {
    most: 1_000_000,
    minutes: 24 * 60,
    message: "That is too much to import in one day. Please try again tomorrow.",
  },
  checkout: {
    most: 30,
    minutes: 10,
    message: "Too many payment attempts. Please wait a few minutes and try again.",
  },
} as const;

/** Counts as a person would: an emoji is one character, and so is a form's two-byte line break. */
export function characterCount(text: string): number {
  return Array.from(text.replaceAll("\r\n", "\n")).length;
}

export function tooLong(label: string, limit: number): string {
  return `${label} must be at most ${limit.toLocaleString("en-US")} characters`;
}
