import type { Companion } from "../companions/companion";
import type { Context } from "../context";
import { postAiNoticeIfDue } from "./notices";
import { lastMessage } from "./store/read";
import { addMessage } from "./store/write";

// Fixed lines, as part of setting him up: everything after this comes from the model.
const OPENINGS: Record<string, string> = {
  flirty: "I've been hoping you'd turn up. Tell me, how has your day been?",
  serious: "I'm glad you're here. What's on your mind today?",
  humorous: "I practiced a clever opening line and forgot it the moment you arrived. How's your day?",
  empathetic: "It's so good to have you here. How are you feeling today?",
  excited: "You're here! I want to hear everything. How has your day been?",
};

/** His first message, if nothing has been said yet. */
export async function greet(ctx: Context, companion: Companion, nickname: string): Promise<void> {
  const companionId = companion.id;
  const now = ctx.clock.now();
  await ctx.db.$transaction(async (tx) => {
    if (await lastMessage(tx, companionId, { sender: "couple" })) return;
    await postAiNoticeIfDue(tx, companionId, now);
    const content = `Hello, ${nickname}. It's me, ${companion.name}. ${OPENINGS[companion.tone]}`;
    await addMessage(tx, { companionId, sender: "husband", kind: "greeting", content, createdAt: now });
  });
}
