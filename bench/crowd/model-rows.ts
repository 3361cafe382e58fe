// Crowds that test how replies are written. Each scenario starts a server of its own, and resolves to whether
// it met its targets. Reads the process's memory from /proc, so Linux only.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "../../tests/support/events";
import { spawnServer } from "../../tests/support/server-process";
import { gatherCrowd, LINES } from "../support/crowd";
import { report } from "../support/figures";

const TARGET = { stallMs: 100, pageMs: 250, megabytes: 600 };
const LONGEST_RUN_MS = 180_000;

/** The longest that `request` took, of those made one after another until `isOver`. */
async function slowest(request, everyMs, isOver) {
  let worst = 0;
  while (!isOver()) {
    const start = performance.now();
    await request();
    worst = Math.max(worst, performance.now() - start);
    await sleep(everyMs);
  }
  return Math.round(worst);
}

/** Has `senders` people each send a message within `overMs`, while one more keeps loading the chat. */
async function runCrowd({ senders, overMs, answer, isWhole }) {
  const crowd = await gatherCrowd(senders + 1);
  const server = await spawnServer(crowd.env);
  const streams = [];
  try {
    const [bystander, ...visitors] = await Promise.all(
      Array.from({ length: senders + 1 }, (_, n) => crowd.visitor(n)),
    );
    const replyIn = ({ pages }) =>
      pages
        .flatMap(({ changed }) => changed)
        .find(({ sender, status }) => sender === "husband" && status !== "pending");
    const send = async (visitor, n = 0) => {
      await sleep((n * overMs) / senders);
      await visitor.fetch("/chatbot", {
        method: "POST",
        body: await visitor.form({ message: "How was your day?" }),
      });
    };
    const deadline = Date.now() + LONGEST_RUN_MS;
    const allSettled = (watched) => watched.every(replyIn) || Date.now() > deadline;

    // The first reply of a process compiles its code and patterns, which is no part of a crowd's cost.
    const first = await watch(bystander);
    await send(bystander);
    while (!allSettled([first])) await sleep(100);
    first.close();
    await bystander.get("/chatbot");
    for (const visitor of visitors) streams.push(await watch(visitor));

    crowd.chat.answerWith(answer);
    crowd.chat.requests.length = 0;
    const start = performance.now();
    const isOver = () => allSettled(streams);
    const read = (path) => async () => (await bystander.fetch(path)).arrayBuffer();
    const [stallMs, pageMs] = await Promise.all([
      // This waits for no database, so its time is the event loop's.
      slowest(read("/manifest.webmanifest"), 20, isOver),
      slowest(read("/chatbot"), 200, isOver),
      ...visitors.map(send),
    ]);
    const seconds = Math.round((performance.now() - start) / 1000);
    const answered = streams
      .map(replyIn)
      .filter((reply) => reply && !reply.status && isWhole(reply.text)).length;
    const megabytes = Math.round(
      /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024,
    );

    report(
      `  Answered in full (target ${senders})`,
      `${answered}, in ${seconds} s and ${crowd.chat.requests.length} requests`,
    );
    report(`  Longest stall (target ${TARGET.stallMs} ms)`, `${stallMs} ms`);
    report(`  A bystander's slowest page (target ${TARGET.pageMs} ms)`, `${pageMs} ms`);
    report(`  Peak memory of the web process (target ${TARGET.megabytes} MB)`, `${megabytes} MB`);
    return (
      answered === senders &&
      stallMs <= TARGET.stallMs &&
      pageMs <= TARGET.pageMs &&
      megabytes < TARGET.megabytes
    );
  } finally {
    for (const stream of streams) stream.close();
    await server.kill();
    await crowd.disperse();
  }
}

export function throttledProvider() {
  console.log("200 senders within 2 s, and a model that takes 10 requests a second");
  let accepted = [];
  return runCrowd({
    senders: 200,
    overMs: 2000,
    answer() {
      const now = performance.now();
      accepted = accepted.filter((at) => now - at < 1000);
      if (accepted.length >= 10) return { status: 429, headers: { "retry-after": "1" }, body: {} };
      accepted.push(now);
      return "Quiet day. How was yours?";
    },
    isWhole: (text) => text === "Quiet day. How was yours?",
  });
}

export function longReplies() {
  console.log("50 replies of 1,500 characters at once, at 50 tokens a second");
  const reply = `*sets down the kettle* ${LINES.join("").slice(0, 1460)}. The **end**.`;
  return runCrowd({
    senders: 50,
    overMs: 1000,
    async *answer() {
      for (const token of reply.match(/.{1,4}/gu)) yield await sleep(20, token);
    },
    isWhole: (text) => text.length > 1400 && text.endsWith("The end."),
  });
}

export const modelRows = { throttledProvider, longReplies };
