import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { startElevenLabsSandbox } from "~/sandbox/elevenlabs";
import { spawnServer } from "../../tests/support/server-process";
import { gatherCrowd, idOf } from "../support/crowd";
import { sealFolder } from "../support/seal";
import { atMost, type Figure, type Scenario, type Scene } from "./scenario";

const MOST_WAIT_MS = 250;
const MOST_MEGABYTES = 600;
const DEADLINE_MS = 180_000;
const SHORT_CHAT = 50;

function peakMegabytes(pid) {
  return /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
}

async function seed({ users, single, longChat }: Scenario) {
  const crowd = await gatherCrowd(users + 1);
  const shortChats = SHORT_CHAT * (users + 1);
  crowd.growTo(shortChats);
  if (longChat) crowd.growTo(shortChats + longChat, 0, 1);
  if (single) {
    const db = new Sqlite(crowd.path);
    db.prepare("DELETE FROM Companion WHERE id < ?").run(idOf("him", users));
    db.close();
  }
  return crowd;
}

function failAfterDeadline(): Promise<never> {
  const late = new Error(`Not done in ${DEADLINE_MS / 1000} s.`);
  return new Promise((_, reject) => setTimeout(reject, DEADLINE_MS, late).unref());
}

/** Runs one scenario on a server of its own, and adds the figures that hold for them all. */
export async function stage(scenario: Scenario): Promise<Figure[]> {
  const crowd = await seed(scenario);
  const speech = scenario.hostedSpeech ? await startElevenLabsSandbox() : undefined;
  let server: Scene["server"] | undefined;
  let bystander: ChildProcess | undefined;
  try {
    await scenario.prepare?.(crowd);
    await sealFolder(crowd.env);
    server = await spawnServer({ ...crowd.env, ...speech?.env });
    const visitors = await Promise.all(Array.from({ length: scenario.users }, (_, n) => crowd.visitor(n)));
    const { url, cookieHeader } = await crowd.visitor(scenario.users);
    bystander = fork("bench/crowd/bystander.ts", [url, cookieHeader]);
    const left = once(bystander, "exit").then(() =>
      Promise.reject(new Error("The bystander's page failed.")),
    );
    const unlessStuck = (work) => Promise.race([work, left, failAfterDeadline()]);

    await unlessStuck(once(bystander, "message"));
    const figures = await unlessStuck(scenario.run({ crowd, server, visitors, speech }));
    bystander.send("stop");
    const [{ longest, pages }] = await unlessStuck(once(bystander, "message"));
    return [
      ...figures,
      atMost(`Bystander's longest of ${pages} waits`, longest, scenario.mostWaitMs ?? MOST_WAIT_MS, "ms"),
      atMost("Peak memory of the web process", peakMegabytes(server.pid), MOST_MEGABYTES, "MB"),
    ];
  } finally {
    bystander?.kill();
    await server?.kill();
    await speech?.close();
    await crowd.disperse();
  }
}
