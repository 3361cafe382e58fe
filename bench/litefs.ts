// Exchanges a second on a LiteFS primary that has a standby, with Consul and a bucket.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withDatabase } from "~/platform/backup/snapshot";
import { systemClock } from "~/platform/clock";
import { startChatSandbox } from "~/sandbox/chat";
import { NO_LITEFS, twoMachines } from "../tests/release/support/litefs";
import { startSeaweed } from "../tests/release/support/seaweed";
import { watch } from "../tests/support/events";
import { MODELS_DIR } from "../tests/support/models";
import { spouse } from "../tests/support/people";
import { openStored } from "../tests/support/stored";
import { historyEmbedded } from "./support/chatting";
import { LINES } from "./support/crowd";
import { median, report } from "./support/figures";

const COUPLES = 32;
const [WARM_UP_MS, RUN_MS] = [10_000, 60_000];

if (NO_LITEFS) {
  console.log(NO_LITEFS);
  process.exit();
}

const [chat, seaweed] = [await startChatSandbox(), await startSeaweed()];
const cluster = await twoMachines({
  ...chat.env,
  ...(await seaweed.newBucket()),
  HOST: "127.0.0.1",
  APP_URL: "http://127.0.0.1",
  SESSION_SECRET: "bench".repeat(8),
  DATA_KEY: "wraps".repeat(8),
  EMBEDDED_SPEECH: "off",
  MODELS_DIR,
});
const { env, url } = cluster.first;
const transactions = async () => Number.parseInt(await cluster.first.position(), 16);

let lines = 0;
// No two alike, since the encoder keeps recent vectors.
const nextLine = () => `${LINES[lines % LINES.length].slice(0, 190)} ${lines++}.`;

/** Everyone has the chat open, and answers as soon as his reply is stored. */
async function talk(couples, milliseconds) {
  const end = performance.now() + milliseconds;
  const waits = [];
  await Promise.all(
    couples.map(async ({ visitor, stream }) => {
      while (performance.now() < end) {
        const start = performance.now();
        stream.pages.length = chat.requests.length = 0;
        const body = await visitor.form({ message: nextLine() });
        const response = await visitor.fetch("/chatbot/actions", { method: "POST", body });
        if (!response.ok) throw new Error(`A message got ${response.status}: ${await response.text()}`);
        await response.arrayBuffer();
        const isAnswer = ({ sender, status }) => sender === "husband" && !status;
        while (!stream.pages.some(({ changed }) => changed.some(isAnswer))) await sleep(10);
        waits.push(performance.now() - start);
      }
    }),
  );
  return waits;
}

function bareTransactionsPerSecond() {
  return withDatabase(join(env.LITEFS_DIR, "dearly.db"), (db) => {
    db.pragma("synchronous = FULL");
    const write = db.prepare("INSERT OR REPLACE INTO Secret VALUES ('bench', ?)");
    let count = 0;
    for (const end = performance.now() + 5000; performance.now() < end; ) write.run(String(count++));
    return count / 5;
  });
}

try {
  await cluster.first.start();
  await cluster.second.start();
  chat.answerWith(nextLine);
  const db = await openStored(env);
  const couples = [];
  while (couples.length < COUPLES) {
    const visitor = await spouse({ url, ctx: { db, clock: systemClock } });
    couples.push({ visitor, stream: await watch(visitor) });
  }
  await db.$disconnect();
  await talk(couples, WARM_UP_MS);
  await historyEmbedded(env.DATABASE_PATH);

  const [before, start] = [await transactions(), performance.now()];
  const waits = await talk(couples, RUN_MS);
  const perSecond = () => ((1000 * waits.length) / (performance.now() - start)).toFixed(1);
  report("Exchanges a second", `${perSecond()} (${waits.length}, each in ${median(waits).toFixed(0)} ms)`);
  await historyEmbedded(env.DATABASE_PATH);
  report("  counting the time until their vectors are made", perSecond());
  report("Transactions an exchange", (((await transactions()) - before) / waits.length).toFixed(2));
  report("Baseline: one-row transactions a second", bareTransactionsPerSecond().toFixed(0));
  report("Both machines are at", await cluster.inStep());
} finally {
  await cluster.close();
  await Promise.all([chat.close(), seaweed.close()]);
}
