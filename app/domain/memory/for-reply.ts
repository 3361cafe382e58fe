import { judgeContent } from "../safety/content";
import { conversationOf, type MemoryContext } from "./conversation";
import { chooseFacts, factLine } from "./facts/choose";
import { FactSheet } from "./facts/fact-sheet";
import { withoutOutdated } from "./facts/outdated";
import type { Speaker } from "./recall/entry";
import { STRENGTH } from "./recall/evidence";
import { asksAboutThePast } from "./recall/query";
import { questionFrom } from "./recall/question";
import { type RecalledTurn, recall } from "./recall/recall";
import { stemSet } from "./words";

interface MemoryRequest {
  companionId: string;
  /** What the user said that he has not answered yet. */
  query: string;
  /** The oldest message of the prompt's history. Recall looks only before it. */
  beforeId: number;
  /** A small model reads slowly and is easily led astray, so it gets less, and only good matches. */
  small: boolean;
  /** Leaves out whatever is explicit. */
  clean?: boolean;
  signal?: AbortSignal;
}

export interface Memories {
  /** Dated lines, the most important first. */
  facts: string[];
  /** Oldest first. */
  turns: { sender: Speaker; text: string; at: Date }[];
  /** The user asks about the past, and nothing from before the prompt's history matches. */
  nothingRecalled: boolean;
}

const SMALL_MODEL_TURNS = 3;
const LONG_TURN = 400;
const GOOD_MATCH = {
  large: STRENGTH.related,
  small: STRENGTH.related,
  // Each turn costs the small model a second, which a passing remark is seldom worth.
  smallInPassing: 0.7,
};
const ASKS_ABOUT_THEMSELVES = /\b(i|me|my|we|us|our)\b[^.!]*\?|^(wh\w+|how)\b.*\b(i|me|my|we|our)\b/i;

export async function memoriesForReply(ctx: MemoryContext, request: MemoryRequest): Promise<Memories> {
  const { query, small, beforeId } = request;
  const conversation = await conversationOf(ctx.db, request.companionId);
  if (!conversation) return { facts: [], turns: [], nothingRecalled: false };
  const asksBack = asksAboutThePast(query);
  const question = questionFrom(ctx, query, request.signal);
  const hasTopic = asksBack || stemSet(query).size > 0;
  const recalled = hasTopic ? await recall(ctx, conversation, question, { beforeId }) : [];

  const sheet = await FactSheet.read(ctx.db, conversation);
  const allowed = recalled.filter((turn) => !(request.clean && turn.explicit));
  const { turns: standing, corrections } = withoutOutdated(
    worthShowing(allowed, request, asksBack),
    sheet,
    query,
  );
  const turns = small ? standing.slice(0, SMALL_MODEL_TURNS) : standing;

  const now = ctx.clock.now();
  const facts = await chooseFacts(sheet.current, question, { small, now, corrections });
  const alreadyShown = (messageId: number | null) =>
    messageId !== null && (messageId >= beforeId || turns.some(({ id }) => id === messageId));
  return {
    facts: facts.chosen
      .filter((fact) => !(small && !fact.basedOnId && alreadyShown(fact.messageId)))
      .filter((fact) => !(request.clean && judgeContent(fact.text).explicit))
      .map((fact) => factLine(fact, conversation, now)),
    turns: turns
      .toSorted((one, other) => one.id - other.id)
      .map(({ sender, content, excerpt, createdAt }) => ({
        sender: sender as Speaker,
        text: content.length > LONG_TURN && content.includes(excerpt) ? `…${excerpt}` : content,
        at: createdAt,
      })),
    nothingRecalled: asksBack && turns.length + corrections.length === 0 && !facts.anyRelevant,
  };
}

function worthShowing(
  recalled: RecalledTurn[],
  { small, query }: MemoryRequest,
  asksBack: boolean,
): RecalledTurn[] {
  const asks = asksBack || ASKS_ABOUT_THEMSELVES.test(query);
  const enough = GOOD_MATCH[small ? (asks ? "small" : "smallInPassing") : "large"];
  const good = recalled.filter(
    ({ strength, evidence }) => strength >= enough || (asksBack && evidence.fromThen),
  );
  // One good match earns a large model all ten: the answer is often in a turn beside it.
  return small || good.length === 0 ? good : recalled;
}
