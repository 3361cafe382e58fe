import { setImmediate as breathe } from "node:timers/promises";
import type { Context } from "../context";
import type { RunningJob } from "../jobs";
import { scrubSoon } from "../scrub";
import { removeSomeCleared } from "./store/clear";

export async function removeCleared({ db }: Context, { subject, signal }: RunningJob): Promise<void> {
  while (await removeSomeCleared(db, subject)) await breathe(undefined, { signal });
  await scrubSoon(db);
}
