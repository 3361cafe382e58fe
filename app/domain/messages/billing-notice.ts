import { billingNotice, mendedNotice } from "../billing/notice";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { postNotice } from "./notices";

const posting = (write: typeof billingNotice) => async (ctx: Context, job: RunningJob) => {
  const { db, clock } = ctx;
  const companion = await db.companion.findUnique({
    where: { userId: job.subject },
    include: { user: true },
  });
  const content = companion && (await write(ctx, companion.user));
  if (!content) return;
  await db.$transaction(async (tx) => {
    if (await job.finish(tx)) await postNotice(tx, { companionId: companion.id, content }, clock.now());
  });
};

export const postBillingNotice = posting(billingNotice);
export const postMendedNotice = posting(mendedNotice);
