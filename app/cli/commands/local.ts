import { jsonLog } from "~/platform/log";
import { type Environment, readSettings } from "~/platform/settings/settings";
import { startSandboxes } from "~/sandbox/sandboxes";
import { fetchModels } from "../models";
import { type ServerOptions, startServer, untilStopped } from "../run-server";

type LocalOptions = ServerOptions & { clock?: Parameters<typeof startSandboxes>[1] };

export async function startLocal(env: Environment, options: LocalOptions = {}) {
  const sandboxes = await startSandboxes(readSettings("local", env), options.clock);
  // Nobody should have to find the sandbox's inbox just to sign up.
  const CONFIRM_EMAIL = env.CONFIRM_EMAIL || (sandboxes.inbox ? "off" : "on");
  const settings = readSettings("local", { ...env, ...sandboxes.env, CONFIRM_EMAIL });
  const server = await startServer(settings, {
    ...options,
    clock: sandboxes.clock,
    sandboxPages: sandboxes.pages,
  });
  return {
    ...server,
    sandboxes,
    async stop(graceMs?: number) {
      await server.stop(graceMs);
      await sandboxes.close();
    },
  };
}

export async function local(_args: string[], options?: LocalOptions): Promise<void> {
  await fetchModels(readSettings("local", process.env));
  // On someone's own machine, a line for every request would bury the address.
  const log = jsonLog((line, level) => level === "error" && process.stderr.write(line));
  const running = await startLocal(process.env, { log, ...options });
  const { APP_NAME, APP_URL, DATA_DIR } = running.ctx.settings;
  console.log(`\n${APP_NAME} is ready at ${APP_URL}`);
  console.log(`Emails, texts and payments go to ${APP_URL}/sandbox. Your data is in ${DATA_DIR}.`);
  await untilStopped(running);
}
