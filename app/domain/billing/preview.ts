import { later, MINUTE, SECOND } from "~/platform/clock";
import type { Queries } from "~/platform/database/database";
import { requireUnlocked } from "../accounts/lock";
import { identityHash, isMarked, mark, unmark } from "../accounts/marks";
import { forgetPreview, reachStep } from "../accounts/progress";
import type { User } from "../accounts/user";
import type { Context } from "../context";
import type { Events } from "../events";
import { findModelOf } from "../his-model";
import { enqueue, jobsOf, type RunningJob } from "../jobs";
import { Refusal } from "../refusal";
import { requirePreviewBudget } from "./budget";

export async function canPreview(db: Queries, user: User): Promise<boolean> {
  if (await db.accessPeriod.count({ where: { userId: user.id } })) return false;
  if (await db.order.count({ where: { userId: user.id, startedAt: { not: null } } })) return false;
  return !(await isMarked(db, "preview", user.email));
}

export async function startPreview(ctx: Context, user: User): Promise<void> {
  const { db, clock, settings } = ctx;
  requireUnlocked(settings, user);
  requirePreviewBudget(ctx);
  const model = await findModelOf(ctx, db, { userId: user.id });
  if (!(await model.isReady())) {
    throw new Refusal(
      "He cannot answer right now, so your preview has not started. Please try again in a moment.",
      "unavailable",
    );
  }
  await db.$transaction(async (tx) => {
    if (!(await canPreview(tx, user))) {
      throw new Refusal(
        "Unable to start preview. You may have already used your preview or have an active subscription.",
        "conflict",
      );
    }
    const startsAt = clock.now();
    const endsAt = later(startsAt, settings.PREVIEW_MINUTES * MINUTE);
    const reference = `preview:${await identityHash(tx, user.email)}`;
    await tx.accessPeriod.create({
      data: { userId: user.id, plan: "basic", source: "preview", reference, startsAt, endsAt },
    });
    await mark(tx, "preview", user.email, startsAt);
    await reachStep(tx, user.id, "previewed");
    await enqueue(tx, { kind: "billing.end-preview", subject: reference, runAt: endsAt });
  });
}

export async function noteReplyDelivered(
  _: Context,
  tx: Queries,
  { userId, reply, outcome }: Events["replySettled"],
) {
  if (outcome !== "sent" || reply.kind === "greeting") return;
  await tx.accessPeriod.updateMany({
    where: { userId, source: "preview", replied: false },
    data: { replied: true },
  });
}

/** Gives back a preview in which he never answered. */
export async function endPreview({ db, clock }: Context, { subject: reference }: RunningJob): Promise<void> {
  await db.$transaction(async (tx) => {
    const period = await tx.accessPeriod.findUnique({ where: { reference } });
    if (!period || period.replied) return;
    const { userId } = period;
    const companion = await tx.companion.findUnique({ where: { userId } });
    if (companion && (await tx.job.count(jobsOf("replies.write", { companionId: companion.id })))) {
      return enqueue(tx, {
        kind: "billing.end-preview",
        subject: reference,
        runAt: later(clock.now(), 2 * SECOND),
      });
    }
    await tx.accessPeriod.delete({ where: { reference } });
    await forgetPreview(tx, userId);
    await tx.identityMark.deleteMany({ where: { kind: "preview", hash: reference.replace("preview:", "") } });
    const user = await tx.user.findUnique({ where: { id: userId } });
    if (user) await unmark(tx, "preview", user.email);
  });
}
