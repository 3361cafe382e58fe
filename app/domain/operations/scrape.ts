import { fullestDisk } from "~/platform/disk-space";
import type { Context } from "../context";

/** Every metric, in Prometheus's text format. */
export async function scrapeMetrics({ db, clock, live, metrics, settings }: Context): Promise<string> {
  const { registry, queueDepth, openStreams, diskFreeBytes } = metrics;
  const queues = await db.$queryRaw<{ kind: string; running: bigint; due: bigint; retrying: bigint }[]>`
    SELECT kind, sum(running) AS running,
      sum(NOT running AND runAt <= ${clock.now().getTime()}) AS due,
      sum(NOT running AND runAt > ${clock.now().getTime()} AND failures > 0) AS retrying
    FROM Job GROUP BY kind`;
  diskFreeBytes.set((await fullestDisk(settings)).freeBytes);
  openStreams.set(live.watcherCount);
  queueDepth.reset();
  for (const { kind, ...states } of queues) {
    for (const [state, jobs] of Object.entries(states)) queueDepth.set({ kind, state }, Number(jobs));
  }
  return registry.metrics();
}
