import { saveActivity } from "~/domain/accounts/idle";
import { countSpend } from "~/domain/billing/counts";
import type { Context } from "~/domain/context";
import { LiveChats } from "~/domain/live/chats";
import { Presence } from "~/domain/live/presence";
import { LiveVoices } from "~/domain/live/voices";
import { alertUnknownJob } from "~/domain/operations/alerts";
import { journalErasures } from "~/domain/operations/backups/erasure-journal";
import { meteredFiles, meteredServices } from "~/domain/operations/spend/metered-services";
import { createRates } from "~/domain/rates";
import { Spending } from "~/domain/spending";
import { type Clock, systemClock } from "~/platform/clock";
import { openDatabase } from "~/platform/database/database";
import { JobRunner } from "~/platform/jobs/runner";
import { jsonLog, type Log } from "~/platform/log";
import { connectMedia } from "~/platform/media/connect";
import { createMetrics } from "~/platform/metrics";
import type { Settings } from "~/platform/settings/settings";
import { SharedWork } from "~/platform/shared-work";
import { Turnstile } from "~/platform/turnstile";
import { closeServices, connectServices } from "~/services/services";
import { JOBS } from "./jobs";
import { eventRaiser } from "./listeners";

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
  const live = new LiveChats();
  const db = await openDatabase(settings.DATABASE_PATH, {
    onNewJob: () => jobs?.wake(),
    onAnnounce: (companionId) => live.changed(companionId),
  });
  const spending = new Spending(db, clock, log, countSpend);
  const base = { settings, clock, log, db, metrics: createMetrics(), spending };
  const ctx: Context = {
    ...base,
    files: meteredFiles(base, connectMedia(settings)),
    services: meteredServices(base, connectServices(settings, clock)),
    raise: eventRaiser(() => ctx),
    live,
    voices: new LiveVoices(),
    presence: new Presence(),
    rates: createRates(settings.RATE_LIMITS === "on"),
    previews: new SharedWork(),
    recalls: new Turnstile(4),
  };
  await ctx.spending.load();
  await journalErasures(ctx);
  jobs = new JobRunner(ctx, JOBS, (kind) => alertUnknownJob(ctx, kind));
  return {
    ctx,
    jobs,
    async close() {
      closeServices(ctx.services);
      await ctx.spending.save();
      await saveActivity(ctx).catch((error) => log.error("activity.save", error));
      await ctx.db.$disconnect();
    },
  };
}
