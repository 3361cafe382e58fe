// A chat of 100,000 messages comes into `dearly serve`, while someone else loads their own chat. Linux only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startChatSandbox } from "~/sandbox/chat";
import { idOn, preview, transcriptOf } from "../tests/imports/importing";
import { baseEnv } from "../tests/support/app";
import { PASSWORD, PROFILE } from "../tests/support/people";
import { Visitor } from "../tests/support/visitor";

const MESSAGES = 100_000;
const SENTENCES = [
  "I walked down to the harbour this morning while the boats were coming in.",
  "My sister rang about the weekend, and we talked for an hour.",
  "How did the meeting go, and did you remember to eat lunch?",
  "The bread came out well, though the crust is a little dark.",
  "Tell me something good about today.",
];

const chat = await startChatSandbox();
const env = {
  ...(await baseEnv()),
  ...chat.env,
  RATE_LIMITS: "on",
  HOST: "127.0.0.1",
  SESSION_SECRET: PASSWORD.repeat(2),
};
const server = spawn(process.execPath, ["bin/dearly.js", "serve"], {
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
await once(server.stdout, "data");
server.stdout.resume();

const peakMegabytes = () =>
  Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024);

async function married(email: string): Promise<Visitor> {
  const visitor = new Visitor(env.APP_URL);
  await visitor.post("/terms-of-service", { agree: "on" });
  await visitor.post("/signup", { fullName: "Robin", email, password: PASSWORD, confirmPassword: PASSWORD });
  for (const intent of ["portrait", "voice", "finish"])
    await visitor.post("/create-husband", { ...PROFILE, intent });
  await visitor.post("/payment", { intent: "preview" });
  await visitor.post("/chatbot", { nickname: "love", timeZone: "UTC" });
  return visitor;
}

async function measure(name: string, bystander: Visitor, work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  const waits: number[] = [];
  let ended = false;
  const working = work().finally(() => {
    ended = true;
  });
  for (; !ended; await sleep(100)) {
    const asked = performance.now();
    await (await bystander.fetch("/chatbot")).text();
    waits.push(performance.now() - asked);
  }
  await working;
  waits.sort((one, other) => one - other);
  const at = (share: number) => Math.round(waits[Math.ceil(share * waits.length) - 1] ?? Number.NaN);
  console.log(
    `${name}: ${Math.round((performance.now() - start) / 1000)} s, peak ${peakMegabytes()} MB. Another chat loads in ${at(0.5)} ms, p99 ${at(0.99)} ms, worst ${at(1)} ms`,
  );
}

try {
  const [mover, bystander] = [await married("mover@example.com"), await married("bystander@example.com")];
  const file = transcriptOf(
    MESSAGES,
    "2024-01-01",
    (n: number) => `${SENTENCES[n % 5]} ${SENTENCES[n % 3]} (${n})`,
  );
  console.log(`${MESSAGES} messages, ${Math.round(file.length / 2 ** 20)} MB`);
  let id: string | undefined;
  await measure("Before", bystander, () => sleep(3000));
  await measure("Preview", bystander, async () => {
    id = idOn(await preview(mover, file));
  });
  await measure("Import", bystander, async () => {
    let { text } = await mover.post("/import", { intent: "import", id });
    for (; text.includes("Importing:"); await sleep(1000)) ({ text } = await mover.get("/import"));
    if (!text.includes(`Imported ${MESSAGES.toLocaleString("en-US")} messages`)) throw new Error(text);
  });
} finally {
  server.kill("SIGTERM");
  await once(server, "exit");
  await chat.close();
  rmSync(env.DATA_DIR, { recursive: true });
}
