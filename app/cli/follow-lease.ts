import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "~/domain/context";
import { clearScratch } from "~/domain/operations/backups/scratch";
import { askToSeal, canKeepKeys, hasBegun } from "~/domain/operations/sealing/begin";
import { MINUTE, SECOND } from "~/platform/clock";
import { acceptsWrites, announcedPrimary } from "~/platform/litefs";
import type { Log } from "~/platform/log";
import type { Settings } from "~/platform/settings/settings";
import { listen } from "./listen";
import { becomePrimary } from "./run-server";
import { Standbys } from "./standbys";

const LOOK_EVERY = 250;
const LOOK_FOR_OLDER_EVERY = 3 * SECOND;
const TRY_AGAIN_AFTER = 3 * SECOND;

/** Has the data sealed once no machine of an older release has been seen for a while. A deploy is over by then. */
async function sealWhenSafe({ db, settings, log }: Context, standbys: Standbys, ended: AbortSignal) {
  let clearSince = performance.now();
  try {
    while (canKeepKeys(settings) && !(await hasBegun(db))) {
      await sleep(LOOK_FOR_OLDER_EVERY, undefined, { signal: ended });
      if (!(await standbys.allRunThisRelease())) clearSince = performance.now();
      else if (performance.now() - clearSince >= settings.SEAL_AFTER_MINUTES * MINUTE)
        return await askToSeal(db);
    }
  } catch (error) {
    if (!ended.aborted) log.error("sealing.wait", error);
  }
}

/** Serves while this machine holds LiteFS's lease, and stands by while another does. */
export async function followLease(
  settings: Settings,
  litefsDir: string,
  log: Log,
  stop: AbortSignal,
): Promise<void> {
  await clearScratch(settings);
  const standbys = new Standbys(settings);
  const listener = await listen(settings, log, undefined, standbys);
  log.info("listening", { url: settings.APP_URL, port: settings.PORT });
  let serving: Awaited<ReturnType<typeof becomePrimary>> | undefined;
  let term = new AbortController();
  let known: string | undefined;

  for (; !stop.aborted; await sleep(LOOK_EVERY)) {
    const primary = await announcedPrimary(litefsDir);
    if (primary !== known) {
      known = primary;
      term.abort();
      listener.hand({ primary });
      await serving?.standDown();
      serving = undefined;
      log.info("standby", { primary });
    }
    if (primary) standbys.greet(primary);
    if (!primary && !serving && acceptsWrites(settings.DATABASE_PATH)) {
      try {
        serving = await becomePrimary(settings, listener, { log });
        log.info("primary");
        term = new AbortController();
        void sealWhenSafe(serving.ctx, standbys, term.signal);
      } catch (error) {
        // Ending here would unmount LiteFS, and leave nowhere to restore a damaged database.
        log.error("primary.failed", error);
        await sleep(TRY_AGAIN_AFTER);
      }
    }
  }

  if (!serving) return listener.close();
  term.abort();
  await serving.stop();
  log.info("replicated", await standbys.untilCaughtUp());
}
