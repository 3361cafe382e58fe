import { accessOf } from "../billing/access";
import type { Couple } from "../companions/couple";
import type { Context } from "../context";
import { postAiNoticeIfDue } from "../messages/notices";
import { lastMessage } from "../messages/store/read";
import { addMessage } from "../messages/store/write";
import { awaitsBirthDate } from "../safety/age-question";
import { nicknameOf } from "./persona";
import { queueReply } from "./queue-reply";

const OPENINGS: Record<string, string> = {
  flirty: "I've been hoping you'd turn up. Tell me, how has your day been?",
  serious: "I'm glad you're here. What's on your mind today?",
  humorous: "I practiced a clever opening line and forgot it the moment you arrived. How's your day?",
  empathetic: "It's so good to have you here. How are you feeling today?",
  excited: "You're here! I want to hear everything. How has your day been?",
};

/** For when the model cannot write the greeting, or may not. */
export const fixedGreeting = (couple: Couple) =>
  `Hello, ${nicknameOf(couple)}. It's me, ${couple.companion.name}. ${OPENINGS[couple.companion.tone]}`;

/** Starts his first message, if nothing has been said yet. */
export async function greet(ctx: Context, couple: Couple): Promise<void> {
  const { user, companion } = couple;
  const companionId = companion.id;
  const now = ctx.clock.now();
  await ctx.db.$transaction(async (tx) => {
    if (await lastMessage(tx, companionId, { sender: "couple" })) return;
    await postAiNoticeIfDue(tx, companionId, now);
    const greeting = { companionId, kind: "greeting", channel: "web" } as const;
    const paused = user.lock || (await awaitsBirthDate(tx, companionId));
    if (!paused && (await accessOf(tx, user.id, now))) return queueReply(tx, greeting, now);
    await addMessage(tx, { ...greeting, sender: "husband", content: fixedGreeting(couple), createdAt: now });
  });
}
