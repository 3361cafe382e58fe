import { recalling } from "~/services/reader/memory-heads";
import type { QuoteSource } from "../messages/quotes";
import { judgeContent } from "../safety/content";
import type { Conversation, MemoryContext } from "./conversation";
import { chooseFacts, relevantFacts } from "./facts/choose";
import { type Fact, FactSheet, wordingOf } from "./facts/fact-sheet";
import { questionFrom } from "./recall/question";
import { type RecalledTurn, recall } from "./recall/recall";

interface MemoryRequest {
  /** What the user said that he has not answered yet, and the first of those messages. */
  said: string;
  saidFromId: number;
  /** The oldest message that the prompt holds anyway. */
  historyFromId: number;
  /** A small model reads slowly and is easily led astray, so it gets less, and only good matches. */
  small: boolean;
  /** Leaves out whatever is explicit. */
  clean?: boolean;
  signal?: AbortSignal;
}

/** Whose past the user asks about: their own, his, or the two of them together. */
export type Asked = "mine" | "his" | "ours";

export interface Memories {
  asked: Asked | undefined;
  /** It is surely such a question, and not one for advice, say. */
  surely: boolean;
  /** The most important first. */
  facts: Fact[];
  /** What the user typed on the memories page that bears on the message. No recalled turn holds it. */
  notes: Fact[];
  /** The facts that have a day, newest first. */
  plans: Fact[];
  /** The best first. For a question they may come from the recent history too. */
  turns: RecalledTurn[];
}

const RECALLED = 40;
const MOST_QUOTES = 10;
/** A doubtful question costs only a wait. Telling him to say that he does not know takes a sure one. */
const ASKS = { perhaps: 0.2, surely: 0.6 };
/** Each turn costs a small model a second, which a passing remark is seldom worth. */
const IN_PASSING = { turns: 2, strength: 0.7 };
const NOTES = { most: 3, relevance: 0.35 };

function askedIn(said: string, vector: Float32Array | undefined): Pick<Memories, "asked" | "surely"> {
  const { no, mine, his, ours } = recalling(said, vector);
  const about = his > mine + ours ? "his" : ours > mine ? "ours" : "mine";
  const surely = 1 - no >= ASKS.surely;
  const endsAsStatement = /^[^?]*[.!]$/.test(said);
  return { asked: surely || (1 - no >= ASKS.perhaps && !endsAsStatement) ? about : undefined, surely };
}

export async function memoriesForReply(
  ctx: MemoryContext,
  conversation: Conversation,
  { said, saidFromId, historyFromId, small, clean, signal }: MemoryRequest,
): Promise<Memories> {
  const question = questionFrom(ctx, said, signal);
  const [vector, sheet] = await Promise.all([question.vector(), FactSheet.read(ctx.db, conversation)]);
  const { asked, surely } = askedIn(said, vector);
  const beforeId = asked ? saidFromId : historyFromId;
  const recalled = await recall(ctx, conversation, question, { beforeId, limit: RECALLED });
  // The same question, asked before, is its own best match and holds no answer.
  const wording = wordingOf(said);
  const allowed = recalled.filter(
    ({ explicit, content }) => !(clean && explicit) && !(asked && wordingOf(content) === wording),
  );
  const turns =
    small && !asked
      ? allowed.filter(({ strength }) => strength >= IN_PASSING.strength).slice(0, IN_PASSING.turns)
      : allowed;

  // What is drawn from a message is never explicit.
  const usable = sheet.current.filter(
    ({ source, text }) => !clean || source === "said" || !judgeContent(text).explicit,
  );
  const typed = usable.filter(({ messageId }) => messageId === null);
  const facts = chooseFacts(usable, relevantFacts(usable, said, vector), { small, now: ctx.clock.now() });
  const shownAnyway = ({ messageId }: Fact) =>
    messageId !== null && (messageId >= historyFromId || turns.some(({ id }) => id === messageId));
  return {
    asked,
    surely,
    facts: small ? facts.filter((fact) => !shownAnyway(fact)) : facts,
    notes: asked ? relevantFacts(typed, said, vector, NOTES.relevance).slice(0, NOTES.most) : [],
    plans: usable.filter(({ happensOn, source }) => happensOn && source !== "kept-his"),
    turns,
  };
}

export const placeOf = ({ content, excerpt }: RecalledTurn) => Math.max(0, content.indexOf(excerpt));

/** What goes under his reply, when the user asked about the past. */
export function quotesFor({ asked, notes, turns }: Memories): QuoteSource[] {
  const sources = [
    ...notes.map(({ id }) => ({ factId: id })),
    ...turns.map((turn) => ({ messageId: turn.id, at: placeOf(turn) })),
  ];
  return asked ? sources.slice(0, MOST_QUOTES) : [];
}
