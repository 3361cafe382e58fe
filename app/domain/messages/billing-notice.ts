import { billingNotice } from "../billing/notice";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { postNotice } from "./notices";

export async function postBillingNotice(ctx: Context, job: RunningJob): Promise<void> {
  const { db, clock } = ctx;
  const companion = await db.companion.findUnique({
    where: { userId: job.subject },
    include: { user: true },
  });
  const content = companion && (await billingNotice(ctx, companion.user));
  if (!content) return;
  await db.$transaction(async (tx) => {
    if (await job.finish(tx)) await postNotice(tx, { companionId: companion.id, content }, clock.now());
  });
}
