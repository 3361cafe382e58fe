import { randomUUID } from "node:crypto";
import { DAY, later } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { type Couple, coupleOf } from "../companions/couple";
import type { Context } from "../context";
import { enqueueOnce } from "../jobs";
import type { LabelledConversation } from "../memory/evaluation/file";
import { loadConversation } from "../memory/evaluation/load";
import { queueDrawing } from "../memory/facts/draw";
import { listFacts } from "../memory/facts/list";
import { formatted } from "../messages/formatting/formatted";
import { quotesOf } from "../messages/quotes";
import { lastMessage, readMessages } from "../messages/store/read";
import { removeMessages } from "../messages/store/write";
import { Refusal } from "../refusal";
import { sendMessage } from "../replies/send-message";

/** A whole site on a scratch database. */
export interface Trial {
  ctx: Context;
  setTime(time: Date): void;
  /** Resolves when no job is running or due. */
  settled(): Promise<void>;
  /** All the text that was sent to the chat model since this was last called. */
  takePrompts(): string;
}

export interface Answer {
  reply: string;
  prompt: string;
  quotes: string[];
}

/** Takes away a question and all that came of it, so that no answer helps or hinders the next. */
async function undo(db: Queries, { user, companion }: Couple, lastId: number) {
  const added = await readMessages(db, companion.id, { after: lastId });
  await removeMessages(
    db,
    companion.id,
    added.map(({ id }) => id),
  );
  await db.companion.update({ where: { id: companion.id }, data: companion });
  await db.user.update({ where: { id: user.id }, data: user });
}

async function ask(
  { ctx, settled, takePrompts }: Trial,
  couple: Couple,
  text: string,
  after: number,
): Promise<Answer> {
  await sendMessage(ctx, couple, { text }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  await settled();
  const reply = await lastMessage(ctx.db, couple.companion.id, { after, sender: "husband" });
  const quotes = reply ? await quotesOf(ctx.db, reply, couple.user.timeZone) : [];
  return {
    reply: formatted(reply?.content ?? "").text,
    prompt: takePrompts(),
    quotes: quotes.map(({ text }) => text),
  };
}

/** Loads a conversation, lets the background work finish, and asks each question on its own a day later. */
export async function tryCompanion(
  trial: Trial,
  labelled: LabelledConversation,
  onAnswer: (answer: Answer, at: number) => void,
) {
  const { ctx } = trial;
  const { db } = ctx;
  const { conversation, endsAt } = await loadConversation(db, labelled);
  const { companionId } = conversation;
  const now = later(endsAt, DAY);
  trial.setTime(now);
  await enqueueOnce(db, { kind: "memory.index", subject: companionId, companionId });
  await queueDrawing(db, companionId);
  await trial.settled();

  const couple = (await coupleOf(db, companionId)) as Couple;
  const period = { userId: couple.user.id, plan: "basic", source: "grant", reference: randomUUID() } as const;
  await db.accessPeriod.create({ data: { ...period, startsAt: endsAt, endsAt: later(now, DAY) } });
  const facts = await listFacts(ctx, companionId);
  const lastId = (await lastMessage(db, companionId))?.id ?? 0;
  for (const [at, { text }] of labelled.questions.entries()) {
    trial.takePrompts();
    onAnswer(await ask(trial, structuredClone(couple), text, lastId), at);
    await undo(db, couple, lastId);
  }
  return facts.map(({ text }) => text);
}
