import { later, MINUTE } from "~/platform/clock";
import type { Message } from "~/platform/database/generated/client";
import type { RunningJob } from "~/platform/jobs/queue";
import { ProviderError } from "~/services/provider-error";
import { giveBack } from "../billing/ledger";
import { noteReplyDelivered } from "../billing/preview";
import type { Context } from "../context";
import { judgeContent } from "../safety/content";
import { coupleOf, messageById } from "./job-subject";
import { LENGTHS, nicknameOf } from "./persona";
import { promptFor, warmPrompt } from "./prompt";
import { type Outcome, settleReply } from "./queue-reply";
import type { Couple } from "./send-message";
import { streamReply } from "./stream-reply";
import { screen } from "./wording/screen";

export const APOLOGY = "I'm sorry, I'm having trouble responding right now. Can we try again in a moment?";
export const DECLINED =
  "The AI model declined to write a reply to that. You can put it another way, or talk about something else.";

const CHECK_IN_KEEPS = 15 * MINUTE;

async function findReply({ db }: Context, job: RunningJob) {
  const reply = await messageById(db, Number(job.subject));
  if (reply?.status !== "pending") return undefined;
  const couple = await coupleOf(db, reply);
  return couple && { reply, couple };
}

async function store(ctx: Context, job: RunningJob, reply: Message, couple: Couple, outcome?: Outcome) {
  const { companion, user } = couple;
  await ctx.db.$transaction(async (tx) => {
    if (!(await job.finish(tx))) return;
    await settleReply(tx, reply, outcome, ctx.clock.now());
    if (outcome?.status === "failed") {
      const recordings = await tx.media.findMany({
        where: { messageId: reply.answersId ?? 0, kind: "recording" },
      });
      for (const { paidWith } of recordings) await giveBack(tx, paidWith ?? "");
    }
    if (outcome?.status !== "sent") return;
    await noteReplyDelivered(tx, user.id);
    await tx.companion.updateMany({
      where: { id: companion.id },
      data: { historyFromId: companion.historyFromId },
    });
  });
  ctx.live.changed(companion.id);
}

export async function writeReply(ctx: Context, job: RunningJob): Promise<void> {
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
      screen: screen(prompt.mature),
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
      explicit: judgeContent(content).explicit,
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

/** A check-in that could not be written just does not happen. */
async function failReply(ctx: Context, job: RunningJob, content: string): Promise<void> {
  const found = await findReply(ctx, job);
  if (!found) return;
  const outcome = found.reply.kind === "checkIn" ? undefined : ({ status: "failed", content } as const);
  await store(ctx, job, found.reply, found.couple, outcome);
}

export const apologise = (ctx: Context, job: RunningJob) => failReply(ctx, job, APOLOGY);
