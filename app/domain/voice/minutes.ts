import type { Queries } from "~/platform/database/database";
import type { User } from "../accounts/user";
import { balanceOf, giveBack, spend } from "../billing/ledger";
import type { Context } from "../context";
import type { Events } from "../events";
import { Refusal } from "../refusal";
import type { Minutes } from "./view";

/** Undefined without a plan. */
export async function minutesOf({ db, clock }: Context, user: User): Promise<Minutes | undefined> {
  const balance = await balanceOf(db, user, "speechSeconds", clock.now());
  return balance && { secondsLeft: balance.left, fairUse: balance.quota.fairUse ?? false };
}

/** Why nothing more can be said aloud, if that is so. */
export async function noMinutes(db: Queries, user: User, now: Date): Promise<Refusal | undefined> {
  const balance = await balanceOf(db, user, "speechSeconds", now);
  if (!balance) return new Refusal("You need a plan to use voice.", "needs-plan");
  if (balance.left > 0) return;
  const minutes = balance.quota.amount / 60;
  return new Refusal(
    `You have used today's ${minutes} voice minutes. They come back at midnight, and you can still type.`,
    "needs-plan",
  );
}

/** What was begun with time left is never cut off: it takes the rest, and no more. */
export async function spendSeconds(tx: Queries, user: User, seconds: number, reference: string, now: Date) {
  const left = (await balanceOf(tx, user, "speechSeconds", now))?.left ?? 0;
  const amount = Math.min(left, Math.max(1, Math.round(seconds)));
  if (amount > 0) await spend(tx, user, { allowance: "speechSeconds", amount, reference }, now);
}

const recordingOf = (tx: Queries, messageId: number | null) =>
  tx.media.findFirst({ where: { messageId: messageId ?? 0, kind: "recording" } });

export async function chargeRecording(
  { clock }: Context,
  tx: Queries,
  { user, message }: Events["messageStored"],
) {
  const recording = message.channel === "voice" && (await recordingOf(tx, message.id));
  if (!recording) return;
  const refusal = await noMinutes(tx, user, clock.now());
  if (refusal) throw refusal;
  await spendSeconds(tx, user, recording.seconds ?? 0, recording.paidWith ?? "", clock.now());
}

/** A recording that he failed to answer costs nothing. */
export async function refundRecording(_: Context, tx: Queries, { reply, outcome }: Events["replySettled"]) {
  const recording = outcome === "failed" && (await recordingOf(tx, reply.answersId));
  if (recording) await giveBack(tx, recording.paidWith ?? "");
}
