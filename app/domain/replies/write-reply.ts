import { later, MINUTE } from "~/platform/clock";
import type { Message } from "~/platform/database/generated/client";
import { ownTurn } from "~/platform/own-turn";
import { ProviderError } from "~/services/provider-error";
import type { Couple } from "../companions/couple";
import { coupleOf } from "../companions/couple";
import type { Context } from "../context";
import { withHisModel } from "../his-model";
import type { RunningJob } from "../jobs";
import { quotesFor } from "../memory/for-reply";
import { findMessage } from "../messages/store/read";
import { tally } from "../tally";
import { AGAINST_RULES, composeReply } from "./compose-reply";
import { type Prompt, promptFor, warmPrompt } from "./prompt";
import { type Outcome, settleReply } from "./settle-reply";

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
  marks?: Prompt["marks"],
) {
  const { companion, user } = couple;
  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    await settleReply(ctx, tx, user.id, reply, outcome);
    if (outcome?.status === "failed" && [DECLINED, AGAINST_RULES.content].includes(outcome.content))
      await tally(tx, "refused.reply", ctx.clock.now());
    if (marks && outcome?.status === "sent")
      await tx.companion.updateMany({ where: { id: companion.id }, data: marks });
  });
}

export async function writeReply(site: Context, job: RunningJob<number>): Promise<void> {
  await ownTurn();
  const found = await findReply(site, job);
  if (!found) return;
  const { reply, couple } = found;
  const { companion } = couple;
  const ctx = withHisModel(site, companion);
  const writing = ctx.live.startReply(companion.id, reply.id);
  const signal = AbortSignal.any([job.signal, writing.signal]);
  let firstWordMs: number | undefined;
  const waited = () => +ctx.clock.now() - +reply.createdAt;
  const show = (text: string) => {
    if (text) firstWordMs ??= waited();
    writing.show(text);
  };
  try {
    // A check-in that waited out a stop could by now be in the middle of the user's night.
    const stale = reply.kind === "checkIn" && reply.createdAt < later(ctx.clock.now(), -CHECK_IN_KEEPS);
    const prompt = !stale && (await promptFor(ctx, couple, reply, signal));
    if (!prompt) return await store(ctx, job, reply, couple);
    const outcome = await composeReply(ctx, couple, prompt, { reply, signal, show });
    const sources = quotesFor(prompt.memories);
    const quotes = sources.length > 0 ? JSON.stringify(sources) : null;
    await store(
      ctx,
      job,
      reply,
      couple,
      { ...outcome, quotes, firstWordMs: firstWordMs ?? waited() },
      prompt.marks,
    );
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
