import type { MemoryContext } from "../conversation";
import { embedBatch } from "../embed";
import { indexMessages } from "../index-messages";
import { questionFrom, wordsAlone } from "../recall/question";
import { recall } from "../recall/recall";
import type { LabelledConversation } from "./file";
import { loadConversation } from "./load";

const MOST_TURNS = 40;

export interface QuestionResult {
  /** The share of its evidence among the first ten turns. */
  found: number;
  /** Where the first of its evidence stands, from 1. Infinity if none is among the turns returned. */
  place: number;
  milliseconds: number;
}

/** Stores a conversation as chat would, then puts each question to recall at the time of its last turn. */
export async function evaluate(
  scratch: Omit<MemoryContext, "clock">,
  labelled: LabelledConversation,
  { withVectors }: { withVectors: boolean },
): Promise<QuestionResult[]> {
  const { conversation, endsAt, turnIds } = await loadConversation(scratch.db, labelled);
  const ctx = { ...scratch, clock: { now: () => endsAt } };

  await indexMessages(ctx, conversation);
  for (let more = withVectors; more; ) more = await embedBatch(ctx, conversation);

  const results: QuestionResult[] = [];
  for (const { text, evidence } of labelled.questions) {
    const wanted = [...new Set(evidence)];
    if (wanted.length === 0) continue;
    const start = performance.now();
    const question = withVectors ? questionFrom(ctx, text) : wordsAlone(text);
    const returned = (await recall(ctx, conversation, question, { limit: MOST_TURNS })).map(({ id }) =>
      turnIds.get(id),
    );
    const found = wanted.filter((id) => returned.slice(0, 10).includes(id)).length / wanted.length;
    const place = returned.findIndex((id) => id !== undefined && wanted.includes(id)) + 1 || Infinity;
    results.push({ found, place, milliseconds: performance.now() - start });
  }
  return results;
}
