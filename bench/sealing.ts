// What sealing costs the chat page and the first word. The baseline is this build with sealing switched off,
// or the built checkout that is given: `tsx bench/sealing.ts ../before`.
import { watch } from "../tests/support/events";
import { spawnServer } from "../tests/support/server-process";
import { historyEmbedded, pagesPerSecond, slowReply, waitForFirstWord } from "./support/chatting";
import { gatherCrowd } from "./support/crowd";
import { median, report } from "./support/figures";
import { sealFolder } from "./support/seal";

const [checkout] = process.argv.slice(2);
/** Far more pages than the cache of opened values holds. */
const USERS = 1000;
/** Few enough that it holds theirs. */
const RETURNING = 50;
const [MESSAGES_EACH, MORE_OF_THE_TALKER] = [50, 150];
const [WARM_UP_ROUNDS, ROUNDS] = [2, 11];
const [WARM_UP_TURNS, TURNS] = [10, 41];

async function site(isSealed) {
  const crowd = await gatherCrowd(USERS);
  crowd.growTo(USERS * MESSAGES_EACH, 1);
  crowd.growTo(USERS * MESSAGES_EACH + MORE_OF_THE_TALKER, 1, 1);
  crowd.chat.answerWith(slowReply);
  if (isSealed) await sealFolder(crowd.env);
  // Under LiteFS without a bucket, nothing is sealed.
  const unsealed = checkout ? {} : { LITEFS_DIR: crowd.env.DATA_DIR };
  const env = { ...crowd.env, ...crowd.chat.mistralEnv, EMBEDDED_SPEECH: "off", ...(!isSealed && unsealed) };
  const server = await spawnServer(env, isSealed ? undefined : checkout);
  const visitors = await Promise.all(Array.from({ length: USERS }, (_, n) => crowd.visitor(n)));
  return { crowd, server, visitors };
}

const sites = [await site(false), await site(true)];

/** The two take turns, each going first as often, and are compared round by round. */
async function compare(label, warmUp, rounds, millisecondsOf) {
  const [plain, sealed] = [[], []];
  for (let round = -warmUp; round < rounds; round++) {
    for (const at of round % 2 ? [0, 1] : [1, 0]) {
      const taken = await millisecondsOf(sites[at], round + warmUp);
      if (round >= 0) [plain, sealed][at].push(taken);
    }
  }
  const cost = 100 * median(sealed.map((taken, round) => taken / plain[round] - 1));
  const times = `${median(sealed).toFixed(2)} ms sealed, ${median(plain).toFixed(2)} ms plain`;
  report(`${label} (target under 15%)`, `${times}: ${cost.toFixed(1)}%`);
}

try {
  for (const { visitors } of sites) for (const visitor of visitors) await visitor.get("/chatbot");
  for (const [label, among] of [
    ["A chat page, opened afresh", USERS],
    ["A chat page, opened lately", RETURNING],
  ]) {
    const pageTime = async ({ crowd, visitors }) =>
      1000 / (await pagesPerSecond(visitors.slice(0, among), crowd.env.PORT));
    await compare(label, WARM_UP_ROUNDS, ROUNDS, pageTime);
  }
  for (const one of sites) one.stream = await watch(one.visitors[0]);
  await compare("Send to first word", WARM_UP_TURNS, TURNS, async ({ crowd, visitors, stream }, turn) => {
    const waited = await waitForFirstWord(
      visitors[0],
      stream,
      `I walked ${turn + 2} miles by the river this evening, and the light was lovely.`,
    );
    await historyEmbedded(crowd.path);
    return waited;
  });
} finally {
  for (const { crowd, server } of sites) await server.kill().then(crowd.disperse);
}
