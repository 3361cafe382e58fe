import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "../../tests/support/events";
import { LINES } from "../support/crowd";
import { exactly, noted, type Scenario, type Scene, send, timed } from "./scenario";

const LONGEST_RUN_MS = 180_000;
const SHORT_REPLY = "Quiet day. How was yours?";
const LONG_REPLY = `*sets down the kettle* ${LINES.join("").slice(0, 1460)}. The **end**.`;

/** Everyone opens the chat, and sends a message within `overMs`. Resolves to the replies that they end with. */
async function allSend({ crowd, visitors }: Scene, overMs: number, isWhole: (text: string) => boolean) {
  const streams = [];
  for (const visitor of visitors) streams.push(await watch(visitor));
  const replyIn = ({ pages }) => {
    const changed = pages.flatMap((page) => page.changed);
    const question = changed.find(({ text }) => text === "How was your day?");
    return changed.find(
      ({ id, sender, status }) => id > question?.id && sender === "husband" && status !== "pending",
    );
  };
  const deadline = Date.now() + LONGEST_RUN_MS;
  const [took] = await timed(async () => {
    await Promise.all(
      visitors.map(async (visitor, n) => {
        await sleep((n * overMs) / visitors.length);
        await send(visitor, { message: "How was your day?" });
      }),
    );
    while (!streams.every(replyIn) && Date.now() < deadline) await sleep(250);
  });
  for (const stream of streams) stream.close();
  const answered = streams.map(replyIn).filter((reply) => reply && !reply.status && isWhole(reply.text));
  return [
    exactly("Answered in full", answered.length, visitors.length),
    noted("The last reply came after", `${Math.round(took / 1000)} s`),
    noted("Requests to the model", String(crowd.chat.requests.length)),
  ];
}

const throttled: Scenario = {
  name: "throttled",
  title: "200 senders within 2 s, and a model that takes 10 requests a second",
  users: 200,
  run(scene) {
    let accepted: number[] = [];
    scene.crowd.chat.answerWith(() => {
      const now = performance.now();
      accepted = accepted.filter((at) => now - at < 1000);
      if (accepted.length >= 10) return { status: 429, headers: { "retry-after": "1" }, body: {} };
      accepted.push(now);
      return SHORT_REPLY;
    });
    return allSend(scene, 2000, (text) => text === SHORT_REPLY);
  },
};

const longReplies: Scenario = {
  name: "long-replies",
  title: "50 replies of 1,500 characters at once, at 50 tokens a second",
  users: 50,
  mostWaitMs: 100,
  run(scene) {
    scene.crowd.chat.answerWith(async function* () {
      for (const token of LONG_REPLY.match(/.{1,4}/gu)) yield await sleep(20, token);
    });
    return allSend(scene, 1000, (text) => text.length > 1400 && text.endsWith("The end."));
  },
};

export const modelRows = [throttled, longReplies];
