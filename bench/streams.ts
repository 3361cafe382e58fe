// Many replies streaming at once from a stand-in model. Reads the process's memory from /proc, so Linux only.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "../tests/support/events";
import { spawnServer } from "../tests/support/server-process";
import { gatherCrowd, QUESTIONS } from "./support/crowd";
import { report } from "./support/figures";
import { sealFolder } from "./support/seal";

const AT_ONCE = Number(process.argv[2] ?? 500);
const WORDS = 40;
const WORD_EVERY_MS = 250;
const DEADLINE = Date.now() + 300_000;

const crowd = await gatherCrowd(5000);
crowd.growTo(1_000_000, AT_ONCE);
await sealFolder(crowd.env);
const server = await spawnServer(crowd.env);

const megabytes = (name) =>
  Math.round(
    new RegExp(`${name}:\\s+(\\d+)`).exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024,
  );

async function watchers() {
  const response = await fetch(`${crowd.env.APP_URL}/metrics`, {
    headers: { Authorization: `Bearer ${crowd.env.METRICS_TOKEN}` },
  });
  return /^dearly_open_streams (\d+)/m.exec(await response.text())[1];
}

async function until(condition) {
  while (!condition()) {
    if (Date.now() > DEADLINE) throw new Error("The replies did not all arrive in five minutes.");
    await sleep(100);
  }
}

try {
  let allStarted = false;
  crowd.chat.answerWith(async function* () {
    yield "Well, ";
    await until(() => allStarted);
    for (let word = 0; word < WORDS; word++) yield await sleep(WORD_EVERY_MS, "word ");
    yield "done.";
  });
  const visitors = await Promise.all(Array.from({ length: AT_ONCE }, (_, n) => crowd.visitor(n)));
  await visitors[0].get("/chatbot");
  report("Baseline: the web process at rest", `${megabytes("VmRSS")} MB`);

  const streams = [];
  for (const visitor of visitors) streams.push(await watch(visitor));
  const send = async (visitor, n) => {
    const body = await visitor.form({ message: QUESTIONS[n % QUESTIONS.length] });
    const { status } = await visitor.fetch("/chatbot", { method: "POST", body });
    if (status !== 303) throw new Error(`A message got ${status}`);
  };
  await Promise.all(visitors.map(send));
  await until(() => streams.every(({ text }) => text.startsWith("Well,")));
  allStarted = true;
  report("Replies streaming at once, and streams open", `${AT_ONCE}, ${await watchers()}`);
  const isStored = ({ changed }) =>
    changed.some(({ text, status }) => !status && text.endsWith("word done."));
  await until(() => streams.every(({ pages }) => pages.some(isStored)));
  report("Peak memory of the web process (target 512 MB)", `${megabytes("VmHWM")} MB`);

  report("Replies that recalled by words alone", server.output().split("memory.words-alone").length - 1);

  for (const stream of streams) stream.text = "";
  allStarted = false;
  await Promise.all(visitors.map(send));
  await until(() => streams.every(({ text }) => text.startsWith("Well,")));
  for (const stream of streams) stream.close();
  await sleep(1000);
  report("A second after the browsers left in mid-reply", `${await watchers()} streams`);
} finally {
  await server.kill();
  await crowd.disperse();
}
