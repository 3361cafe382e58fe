import { Refusal } from "../../refusal";
import { type Conversation, conversationOf, type MemoryContext } from "../conversation";
import { drawFacts } from "./draw";
import type { Fact, FactSheet } from "./fact-sheet";

/** The conversation, with the facts of its latest messages already drawn where the encoder allows. */
export async function upToDate(ctx: MemoryContext, companionId: string): Promise<Conversation> {
  const conversation = await conversationOf(ctx.db, companionId);
  if (!conversation) throw new Refusal("He is no longer here.", "missing");
  await drawFacts(ctx, conversation).catch((error) => ctx.log.error("memory.draw", error));
  return conversation;
}

export function requireFact(sheet: FactSheet, id: number): Fact {
  const fact = sheet.all.find((candidate) => candidate.id === id);
  if (!fact) throw new Refusal("That memory is already gone.", "missing");
  // A page left open may still show a fact that has been corrected since.
  return sheet.threadOf(fact)[0] ?? fact;
}
