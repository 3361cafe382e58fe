// How memories are worded for a prompt.
import type { Conversation } from "../memory/conversation";
import { factLine } from "../memory/facts/choose";
import { type Memories, placeOf } from "../memory/for-reply";
import type { RecalledTurn } from "../memory/recall/recall";
import { dayLabel } from "../messages/local-time";
import { quoted } from "../messages/quotes";
import { oneLine } from "../text";
import { estimateTokens } from "./fit-prompt";

const SMALL_MODEL_TURNS = 3;
/** These come before any recalled turn, since they bear on the message or are pinned. */
const FIRST_FACTS_SHARE = 0.15;

const saidOn = (day: string | undefined, speaker: string, text: string) =>
  `${day ? `On ${day}, ` : ""}${speaker} said: "${oneLine(text)}"`;

/** Takes from the front while there is room. */
function taker(room: number) {
  return <Item extends { line: string }>(items: Item[], most = room) => {
    const stop = room - most;
    const taken: Item[] = [];
    for (const item of items) {
      const cost = estimateTokens(item.line) + 1;
      if (room - cost < Math.max(0, stop)) break;
      room -= cost;
      taken.push(item);
    }
    return taken;
  };
}

interface Room {
  tokens: number;
  small: boolean;
  now: Date;
  /** What the prompt's history holds needs no repeating. */
  historyFromId: number;
}

/** As many of the facts and recalled turns as fit, the best first, and then each sort in the order told. */
export function recollect(
  conversation: Conversation,
  memories: Memories,
  { tokens, small, now, historyFromId }: Room,
) {
  const { names, zone } = conversation;
  const turnLine = (turn: RecalledTurn) =>
    saidOn(
      dayLabel(turn.createdAt, zone, !small),
      turn.sender === "user" ? "his partner" : names.husband,
      small ? turn.excerpt : quoted(turn, placeOf(turn)),
    );
  const older = memories.turns
    .filter(({ id }) => id < historyFromId)
    .slice(0, small ? SMALL_MODEL_TURNS : undefined);
  const allTurns = older.map((turn) => ({ at: turn.createdAt, line: turnLine(turn) }));
  const allFacts = [...new Set([...memories.notes, ...memories.facts])].map((fact) => ({
    at: fact.toldAt,
    line: `- ${oneLine(factLine(fact, conversation, now))}`,
  }));

  const take = taker(tokens);
  const facts = take(allFacts, tokens * FIRST_FACTS_SHARE);
  const turns = take(allTurns);
  facts.push(...take(allFacts.slice(facts.length)));
  const inOrder = (lines: typeof turns) =>
    lines.toSorted((one, other) => +one.at - +other.at).map(({ line }) => line);
  const lines = [
    ...(facts.length > 0 ? [`What ${names.husband} knows about his partner:`, ...inOrder(facts)] : []),
    ...(turns.length > 0 && !small
      ? ["From earlier conversations, which may or may not bear on this one:"]
      : []),
    ...inOrder(turns),
  ];
  if (!small && lines.length > 1)
    lines.push("Where two of these disagree the later one holds, unless it was a joke or a game.");
  return { lines, crowded: turns.length < allTurns.length };
}

export const fromMemoryOnly = (name: string) =>
  `${name} answers from what is written here. Where that does not say, he must not guess: he says that he does not know, and asks to be told.`;

export const notKnown = (name: string) =>
  `${name} was never told this. He must not guess. He says that he does not know, and asks to be told.`;
