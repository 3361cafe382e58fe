import { connectKeys, requireDataKey } from "~/platform/sealing/keyring";
import { readSettings } from "~/platform/settings/settings";
import { standardLog } from "../context";
import { followLease } from "../follow-lease";
import { fetchModels } from "../models";
import { startServer, stopSignal, untilStopped } from "../run-server";

export async function serve(): Promise<void> {
  const settings = readSettings("serve", process.env);
  const log = standardLog();
  // A standby opens no database, and must not be the one to find out at a failover.
  await requireDataKey(connectKeys(settings));
  await fetchModels(settings);
  if (settings.LITEFS_DIR) await followLease(settings, settings.LITEFS_DIR, log, stopSignal());
  else {
    const running = await startServer(settings, { log });
    log.info("listening", { url: settings.APP_URL, port: settings.PORT });
    await untilStopped(running);
  }
  log.info("stopped");
}
