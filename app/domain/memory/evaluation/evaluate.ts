import type { MemoryContext } from "../conversation";
import { embedBatch } from "../embed";
import { indexMessages } from "../index-messages";
import { questionFrom, wordsAlone } from "../recall/question";
import { recall } from "../recall/recall";
import type { LabelledConversation } from "./file";
import { createCouple, storeMessages } from "./load";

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
  { turns, questions }: LabelledConversation,
  { withVectors }: { withVectors: boolean },
): Promise<QuestionResult[]> {
  const inOrder = turns.toSorted((one, other) => one.at.toMillis() - other.at.toMillis());
  const end = (inOrder.at(-1) as (typeof turns)[number]).at;
  const ctx = { ...scratch, clock: { now: () => end.toJSDate() } };
  const nameOf = (sender: string) => turns.find((turn) => turn.sender === sender)?.name ?? "";
  const conversation = await createCouple(
    ctx.db,
    { user: nameOf("user"), husband: nameOf("husband") },
    end.zoneName ?? "UTC",
  );
  const said = inOrder.map(({ sender, text, at }) => ({ sender, content: text, createdAt: at.toJSDate() }));
  const messageIds = await storeMessages(ctx.db, conversation, said);
  const turnIds = new Map(messageIds.map((id, at) => [id, inOrder[at]?.id]));

  await indexMessages(ctx, conversation);
  for (let more = withVectors; more; ) more = await embedBatch(ctx, conversation);

  const results: QuestionResult[] = [];
  for (const { text, evidence } of questions) {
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
