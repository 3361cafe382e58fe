import { once } from "node:events";
import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { withDatabase } from "~/platform/backup/snapshot";
import { idOf } from "./crowd";

const CONNECTIONS = 8;
const ROUND_MS = 1500;

/** One round of asking for random visitors' chats. */
export async function pagesPerSecond(visitors, port, encoding = "identity") {
  const agent = new Agent({ keepAlive: true });
  const start = performance.now();
  let served = 0;
  async function connection() {
    while (performance.now() < start + ROUND_MS) {
      const n = Math.floor(Math.random() * visitors.length);
      const headers = {
        ...visitors[n].headers,
        Cookie: visitors[n].cookieHeader,
        "Accept-Encoding": encoding,
      };
      const path = `/chatbot?him=${idOf("him", n)}`;
      const [response] = await once(get({ host: "127.0.0.1", port, path, agent, headers }), "response");
      if (response.statusCode !== 200) throw new Error(`Port ${port} answered ${response.statusCode}`);
      await once(response.resume(), "end");
      served++;
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  agent.destroy();
  return (served * 1000) / (performance.now() - start);
}

export async function* slowReply() {
  yield "Well, ";
  await sleep(100);
  yield "let me think.";
}

/** From sending a message until the stream shows his first word. It returns once `slowReply` has ended. */
export async function waitForFirstWord(visitor, stream, message) {
  let isSent = false;
  const word = new Promise<number>((resolve) => {
    stream.onText = (text) => text && resolve(performance.now());
    // An answer about the past is held until it has been checked, and then arrives whole.
    stream.onPage = ({ changed }) =>
      changed.some(({ sender, status }) => sender === "husband" && !status) &&
      isSent &&
      resolve(performance.now());
  });
  const body = await visitor.form({ message });
  const sent = performance.now();
  await (await visitor.fetch("/chatbot", { method: "POST", body })).arrayBuffer();
  isSent = true;
  const waited = (await word) - sent;
  await sleep(250);
  return waited;
}

/** A user's first turn has their whole history indexed, in the background. */
export async function historyEmbedded(path) {
  const waiting = (db) =>
    db.prepare("SELECT 1 FROM Job WHERE kind IN ('memory.index', 'memory.embed')").get();
  while (withDatabase(path, waiting)) await sleep(500);
}
