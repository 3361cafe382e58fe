import { fullestDisk } from "~/platform/disk-space";
import type { Context } from "../context";
import { queues } from "./queues";

/** Every metric, in Prometheus's text format. */
export async function scrapeMetrics(ctx: Context): Promise<string> {
  const { live, metrics, settings } = ctx;
  const { registry, queueDepth, openStreams, diskFreeBytes } = metrics;
  const waiting = await queues(ctx);
  diskFreeBytes.set((await fullestDisk(settings)).freeBytes);
  openStreams.set(live.watcherCount);
  queueDepth.reset();
  for (const { kind, dueSince: _, ...states } of waiting) {
    for (const [state, jobs] of Object.entries(states)) queueDepth.set({ kind, state }, jobs);
  }
  return registry.metrics();
}
