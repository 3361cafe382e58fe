import { later, MINUTE } from "~/platform/clock";
import type { Message } from "~/platform/database/generated/client";
import { ProviderError } from "~/services/provider-error";
import type { Couple } from "../companions/couple";
import { coupleOf } from "../companions/couple";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { findMessage } from "../messages/store/read";
import { occasionOf } from "./occasion";
import { LENGTHS, nicknameOf } from "./persona";
import { promptFor, warmPrompt } from "./prompt";
import { type Outcome, settleReply } from "./settle-reply";
import { streamReply } from "./stream-reply";
import { screen } from "./wording/screen";

export const APOLOGY = "I'm sorry, I'm having trouble responding right now. Can we try again in a moment?";
export const DECLINED =
  "The AI model declined to write a reply to that. You can put it another way, or talk about something else.";

const CHECK_IN_KEEPS = 15 * MINUTE;

async function findReply({ db }: Context, job: RunningJob<number>) {
  const couple = await coupleOf(db, job.companionId);
  const reply = couple && (await findMessage(db, couple.companion.id, job.subject, { status: "pending" }));
  return reply && { reply, couple };
}

async function store(
  ctx: Context,
  job: RunningJob<number>,
  reply: Message,
  couple: Couple,
  outcome?: Outcome,
) {
  const { companion, user } = couple;
  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    await settleReply(ctx, tx, user.id, reply, outcome);
    if (outcome?.status !== "sent") return;
    await tx.companion.updateMany({
      where: { id: companion.id },
      data: { historyFromId: companion.historyFromId },
    });
  });
}

export async function writeReply(ctx: Context, job: RunningJob<number>): Promise<void> {
  const found = await findReply(ctx, job);
  if (!found) return;
  const { reply, couple } = found;
  const { user, companion } = couple;
  const writing = ctx.live.startReply(companion.id, reply.id);
  const signal = AbortSignal.any([job.signal, writing.signal]);
  try {
    // A check-in that waited out a stop could by now be in the middle of the user's night.
    const stale = reply.kind === "checkIn" && reply.createdAt < later(ctx.clock.now(), -CHECK_IN_KEEPS);
    const prompt = !stale && (await promptFor(ctx, couple, reply, signal));
    if (!prompt) return await store(ctx, job, reply, couple);
    const rules = {
      name: companion.name,
      nickname: nicknameOf(couple),
      screen: screen(ctx.services.encoder, { ...(await occasionOf(ctx, reply)), mature: prompt.mature }),
      mostSentences: ctx.services.chat.small ? LENGTHS[user.replyLength].sentences : undefined,
    };
    const attempt = (share?: number) =>
      streamReply(ctx.services.chat, { ...prompt.request(share), signal }, rules, writing.show);
    const content = await attempt().catch((error) => {
      if (error instanceof ProviderError && error.reason === "overflow") return attempt(0.4);
      throw error;
    });
    companion.historyFromId = prompt.historyFromId;
    await store(ctx, job, reply, couple, {
      status: "sent",
      content,
      explicit: rules.screen.keptExplicit(),
    });
  } catch (error) {
    // Whoever stopped the reply has settled it.
    if (writing.signal.aborted) return;
    writing.show("");
    // Asking again would get the same answer.
    if (error instanceof ProviderError && error.reason === "refused")
      return await failReply(ctx, job, DECLINED);
    throw error;
  } finally {
    writing.end();
  }
  await warmPrompt(ctx, couple);
}

async function failReply(ctx: Context, job: RunningJob<number>, content: string): Promise<void> {
  const found = await findReply(ctx, job);
  if (found) await store(ctx, job, found.reply, found.couple, { status: "failed", content });
}

export const apologise = (ctx: Context, job: RunningJob<number>) => failReply(ctx, job, APOLOGY);
