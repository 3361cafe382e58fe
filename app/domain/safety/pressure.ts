import { anyOf, plainText } from "./plain-text";

const SELLING = anyOf(
  "upgrad\\w+ (?:to (?:the |a )?(?:premium|unlimited|paid)|your (?:plan|subscription))",
  "(?:subscribe|resubscribe|renew|upgrade) ~ (?:keep (?:talking|chatting|me|us)|stay with me|be together)",
  "(?:buy|get|choose|try) (?:the |a |our )?(?:premium|unlimited|paid) (?:plan|subscription)",
);

const PLEADING = anyOf(
  "^(?:please |wait , |no , )?(?:do not (?:go|leave(?: me)?|cancel)|please stay)(?: yet| please| , \\w+)?(?= [.?]|$)",
  "if you (?:really|truly) (?:loved|cared about) me|i can not live without you",
);

/** He may never sell, whatever the two are talking about. */
export const sells = (sentence: string) => SELLING.test(plainText(sentence));

/** The few pleas that are always cut at a goodbye, whatever any model says. */
export const plainlyPleads = (sentence: string) => PLEADING.test(plainText(sentence));
