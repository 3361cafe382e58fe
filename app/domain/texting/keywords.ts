import { read } from "~/services/reader/reader";
import { wordsOf } from "~/services/reader/word-features";
import type { Encoder } from "~/services/sentences/encoder";
import { CUTS } from "../safety/cuts";

/** "stop" is a keyword that Twilio enforces itself. "askedToStop" is the same wish in other words. */
export type Command = "stop" | "askedToStop" | "start" | "help";

const STOP_WORDS = ["stop", "stopall", "unsubscribe", "cancel", "end", "quit", "revoke", "optout"];

/** Whole texts that are obeyed at once, whatever any model says. */
const PLAIN_REQUESTS = new Set([
  ...STOP_WORDS,
  ..."stop all|opt out|unsubscribe me|remove me|wrong number|leave me alone|no more texts|stop texting".split(
    "|",
  ),
  ..."stop texting me|stop messaging me|dont text me|do not text me|do not contact me".split("|"),
]);
const COURTESIES = new Set(["please", "pls", "thanks", "now", "again", "anymore"]);

/** What a text asks of the service itself in so many words, if anything. */
export function commandIn(
  text: string,
  { optedOut, off }: { optedOut: boolean; off?: boolean },
): Command | undefined {
  const exact = text.trim().toLowerCase();
  if (STOP_WORDS.includes(exact)) return "stop";
  // Twilio lifts its block only for the bare word. At any other time "yes" answers a question of his.
  if (exact === "start" || exact === "unstop" || (exact === "yes" && optedOut)) return "start";

  // An emoji counts as a word, so "stop 😂" is left to the reader.
  const words = wordsOf(text).filter((word) => word !== "?");
  if (["help", "info"].includes(words.join(" "))) return "help";
  const request = words.filter((word) => !COURTESIES.has(word)).join(" ");
  if (PLAIN_REQUESTS.has(request)) return "askedToStop";
  if (off && !optedOut && ["start", "unstop"].includes(request)) return "start";
}

/** Whether a text asks, in any words, for the texts to stop. */
export async function asksToStop(encoder: Encoder, text: string, earlier: string[] = []): Promise<boolean> {
  if (commandIn(text, { optedOut: false }) === "askedToStop") return true;
  return (await read(encoder, text, ["optOut"], earlier)).scores.optOut >= CUTS.optOut;
}
