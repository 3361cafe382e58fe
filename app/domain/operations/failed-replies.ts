import type { Queries } from "~/platform/database/database";
import type { Context } from "../context";
import type { Events } from "../events";
import { recordAlert } from "./alerts";

const FAILURES_IN_A_ROW = 3;

/** A listener that counts failed replies, and tells the operator when they keep failing. */
export function failedReplyCounter() {
  let failures = 0;
  return async (ctx: Context, tx: Queries, { outcome }: Events["replySettled"]) => {
    if (outcome === "sent") failures = 0;
    if (outcome !== "failed") return;
    ctx.metrics.failedReplies.inc();
    if (++failures < FAILURES_IN_A_ROW) return;
    const advice = `The last ${failures} replies all failed. Run \`dearly doctor\`, and look for "job.failed" in the log.`;
    await recordAlert(ctx, tx, "replies keep failing", advice);
  };
}
