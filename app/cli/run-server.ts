import { once } from "node:events";
import type { RequestHandler } from "express";
import { noteEarlierModels } from "~/domain/his-model";
import { enqueueOnce } from "~/domain/jobs";
import { compileDatePatterns } from "~/domain/memory/written-dates";
import { clearScratch } from "~/domain/operations/backups/scratch";
import { resumeSealing } from "~/domain/operations/sealing/begin";
import { createApp } from "~/http/server";
import { SECOND } from "~/platform/clock";
import type { Settings } from "~/platform/settings/settings";
import { unpackHeads } from "~/services/reader/heads";
import { openContext, type Surroundings, standardLog } from "./context";
import { type Listener, type LoadFrontEnd, listen } from "./listen";

export interface ServerOptions extends Surroundings {
  frontEnd?: LoadFrontEnd;
  sandboxPages?: RequestHandler;
}

/** Migrates, starts the jobs and takes the requests. */
export async function becomePrimary(settings: Settings, listener: Listener, options: ServerOptions) {
  const { ctx, jobs, close } = await openContext(settings, options);
  try {
    // A failover can lose the last writes, and one of them may have been an erasure.
    await enqueueOnce(ctx.db, { kind: "operations.replay-erasures", subject: "" });
    await resumeSealing(ctx);
    await noteEarlierModels(ctx);
    await jobs.start();
  } catch (error) {
    await close();
    throw error;
  }
  // Loads the models now, not when the first person is waiting.
  void ctx.services.chat.isReady();
  void unpackHeads().then(compileDatePatterns);
  listener.hand({ app: createApp(ctx, listener.frontEnd, options.sandboxPages) });

  return {
    ctx,
    jobs,
    /** Pages are served while the replies finish. A message sent meanwhile is stored for the next primary. */
    async stop(graceMs = settings.STOP_GRACE_SECONDS * SECOND) {
      await jobs.stop(graceMs);
      await listener.close();
      await close();
    },
    /** The database no longer takes writes, so there is nothing to wait for. */
    async standDown() {
      await jobs.stop(0);
      await close();
    },
  };
}

/** For a machine that is always the primary. */
export async function startServer(settings: Settings, options: ServerOptions = {}) {
  await clearScratch(settings);
  const listener = await listen(settings, options.log ?? standardLog(), options.frontEnd);
  return becomePrimary(settings, listener, options).catch(async (error) => {
    await listener.close();
    throw error;
  });
}

/** The handlers stay on: npm passes on the Ctrl-C that the terminal has already sent. */
export function stopSignal(): AbortSignal {
  const asked = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => asked.abort());
  return asked.signal;
}

export async function untilStopped(running: { stop(): Promise<void> }): Promise<void> {
  await once(stopSignal(), "abort");
  await running.stop();
}
