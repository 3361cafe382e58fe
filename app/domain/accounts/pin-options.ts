export const IDLE_TIMES = { 1: "1 minute", 5: "5 minutes", 15: "15 minutes", 60: "1 hour" } as const;

export const MOST_PIN_TRIES = 5;

/** What the site is called for a user who has asked for a plain name and icon. */
export const PLAIN_NAME = "Notes";
