import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { positionOf } from "~/platform/litefs";
import { packagePath } from "~/platform/package-root";
import { scratchFolder } from "../../support/app";
import { freePort } from "../../support/ports";
import { condaProgram, isOnPath } from "./conda";

export const NO_LITEFS =
  !isOnPath("litefs") && "`litefs` is not on PATH, so nothing was run on real LiteFS. It also needs FUSE.";

export async function until(isSo: () => unknown, describe: () => string, patienceMs = 120_000) {
  for (const deadline = performance.now() + patienceMs; !(await isSo()); await sleep(50))
    if (performance.now() > deadline) throw new Error(`Waited in vain: ${describe()}`);
}

const answers = (url: string) =>
  fetch(url).then(
    ({ ok }) => ok,
    () => false,
  );

async function startConsul() {
  const [http, server, serf_lan] = [await freePort(), await freePort(), await freePort()];
  const config = `disable_update_check = true
    ports { http = ${http}, server = ${server}, serf_lan = ${serf_lan}, serf_wan = -1, dns = -1, grpc = -1 }`;
  const flags = ["agent", "-dev", "-bind=127.0.0.1", "-client=127.0.0.1", `-hcl=${config}`];
  const agent = spawn(condaProgram("consul", "consul"), flags, { stdio: "ignore" });
  const exited = once(agent, "exit");
  const url = `http://127.0.0.1:${http}`;
  await until(
    () => answers(`${url}/v1/catalog/nodes`),
    () => "Consul did not start.",
  );
  // Fly's address ends in a prefix too.
  return { url: `${url}/dearly`, close: () => agent.kill("SIGKILL") && exited };
}

/** The repository's litefs.yml, with its folders and addresses moved to this machine. */
function configFor(folder: string, apiPort: number, command: string, logSettings: string): string {
  return readFileSync(packagePath("litefs.yml"), "utf8")
    .replace("dir: /litefs", `dir: ${folder}/mount`)
    .replace("allow-other: true", "allow-other: false")
    .replace("dir: /data/litefs", `dir: ${folder}/volume/litefs`)
    .replace(/retention: \w+/, (shipped) => logSettings || shipped)
    .replaceAll(/\$\{FLY_ALLOC_ID}\.vm\.\$\{FLY_APP_NAME}\.internal/g, "127.0.0.1")
    .replace(":20202", `:${apiPort}`)
    .replace(/^exec:.*/ms, `http:\n  addr: 127.0.0.1:${apiPort}\nexec: ${command}\n`);
}

async function machine(shared: Record<string, string>, logSettings: string) {
  const folder = scratchFolder();
  const [port, apiPort, mount] = [await freePort(), await freePort(), join(folder, "mount")];
  const url = `http://127.0.0.1:${port}`;
  const env = {
    ...shared,
    PORT: String(port),
    LITEFS_DIR: mount,
    LITEFS_URL: `http://127.0.0.1:${apiPort}`,
    DATABASE_PATH: join(mount, "dearly.db"),
    DATA_DIR: join(folder, "volume/dearly"),
  };
  let running: { pid: number; ended: Promise<unknown> } | undefined;
  let output = "";

  function boot(command = `${process.execPath} ${packagePath("bin/keep-running.js")}`) {
    mkdirSync(env.DATA_DIR, { recursive: true });
    writeFileSync(join(folder, "litefs.yml"), configFor(folder, apiPort, command, logSettings));
    const options = { env: { PATH: process.env.PATH, ...env }, detached: true };
    const child = spawn("litefs", ["mount", "-config", join(folder, "litefs.yml")], options);
    output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
    running = { pid: child.pid as number, ended: once(child, "exit").then(() => (running = undefined)) };
  }
  const untilSo = (isSo: () => unknown) => until(isSo, () => output.slice(-4000));
  const logs = (words: string) => untilSo(() => output.includes(words));

  /** As when the machine loses power. */
  async function lose() {
    if (running) process.kill(-running.pid, "SIGKILL");
    await running?.ended;
    spawnSync("fusermount3", ["-uz", mount]);
  }

  return {
    env,
    url,
    volume: join(folder, "volume"),
    output: () => output,
    position: () => positionOf(env.DATABASE_PATH),
    boot,
    logs,
    lose,
    async start() {
      boot();
      await untilSo(() => answers(`${url}/healthz`));
    },
    /** To the primary this looks like a release that does not greet it. */
    async startWithoutApp() {
      boot("sleep 100000");
      await logs("waiting for signal");
    },
    /** As a deploy does. */
    async stop() {
      if (running) process.kill(running.pid, "SIGTERM");
      await running?.ended;
    },
    async close() {
      await lose();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type Machine = Awaited<ReturnType<typeof machine>>;

/** Two machines on loopback, with the real LiteFS and the real Consul. Neither is started yet. */
export async function twoMachines(env: Record<string, string>, logSettings = "") {
  const consul = await startConsul();
  const fly = {
    FLY_APP_NAME: "dearly",
    FLY_REGION: "iad",
    PRIMARY_REGION: "iad",
    FLY_CONSUL_URL: consul.url,
  };
  const shared = { ...env, ...fly };
  const [first, second] = [await machine(shared, logSettings), await machine(shared, logSettings)];
  return {
    first,
    second,
    /** Resolves to the last transaction and the database's checksum, once both machines have the same. */
    async inStep(): Promise<string> {
      let positions = [];
      await until(
        async () => {
          positions = await Promise.all([first.position(), second.position()]);
          return positions[0] && positions[0] === positions[1];
        },
        () => `The machines are at ${positions.join(" and ")}.`,
      );
      return positions[0];
    },
    async close() {
      await Promise.all([first.close(), second.close()]);
      await consul.close();
    },
  };
}
