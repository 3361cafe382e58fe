import type { Context } from "~/domain/context";
import { EarlyQuestions } from "~/domain/memory/recall/early-questions";
import { LiveChats } from "~/domain/messages/live";
import { journalErasures } from "~/domain/operations/backups/erasure-journal";
import { Meter } from "~/domain/operations/spend/meter";
import { watchJobs } from "~/domain/operations/spend/watch-jobs";
import { watchFiles, watchServices } from "~/domain/operations/spend/watch-services";
import { createRates } from "~/domain/rates";
import { LiveVoices } from "~/domain/voice/live";
import { type Clock, systemClock } from "~/platform/clock";
import { openDatabase } from "~/platform/database/database";
import { JobRunner } from "~/platform/jobs/runner";
import { jsonLog, type Log } from "~/platform/log";
import { connectMedia } from "~/platform/media/connect";
import type { Settings } from "~/platform/settings/settings";
import { SharedWork } from "~/platform/shared-work";
import { Turnstile } from "~/platform/turnstile";
import { closeServices, connectServices } from "~/services/services";
import { JOBS } from "./jobs";

export interface Surroundings {
  clock?: Clock;
  log?: Log;
}

export const standardLog = () => jsonLog((line) => process.stdout.write(line));

/** Builds the process's one context. Its job runner does nothing until it is started. */
export async function openContext(
  settings: Settings,
  { clock = systemClock, log = standardLog() }: Surroundings = {},
) {
  let jobs: JobRunner<Context> | undefined;
  const base = { settings, clock, log, db: await openDatabase(settings.DATABASE_PATH, () => jobs?.wake()) };
  const metered = { ...base, meter: new Meter(base) };
  const ctx: Context = {
    ...metered,
    files: watchFiles(metered, connectMedia(settings)),
    services: watchServices(metered, connectServices(settings, clock)),
    recalls: new Turnstile(4),
    questions: new EarlyQuestions(),
    voices: new LiveVoices(),
    previews: new SharedWork(),
    live: new LiveChats(),
    rates: createRates(settings.RATE_LIMITS === "on"),
  };
  await ctx.meter.ledger.load();
  await journalErasures(ctx);
  jobs = new JobRunner(ctx, watchJobs(JOBS));
  return {
    ctx,
    jobs,
    async close() {
      closeServices(ctx.services);
      await ctx.meter.ledger.save();
      await ctx.db.$disconnect();
    },
  };
}
