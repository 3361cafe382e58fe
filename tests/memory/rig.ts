import { afterAll, beforeAll, expect } from "vitest";
import { storeMessages } from "~/domain/memory/evaluation/load";
import { listFacts } from "~/domain/memory/facts/list";
import { memoriesForReply } from "~/domain/memory/for-reply";
import { PAST_THE_END } from "~/domain/memory/turn-table";
import { DAY, later, MINUTE } from "~/platform/clock";
import { enqueueOnce } from "~/platform/jobs/queue";
import { startApp } from "../support/app";
import { spouse } from "../support/people";
import { smallTalk } from "./small-talk";

export type App = Awaited<ReturnType<typeof startApp>>;

/** Everyone chatters the same lines, and encoding them is most of a test's time. */
function encodeOnce(encoder: App["ctx"]["services"]["encoder"]) {
  const { embed } = encoder;
  const known = new Map<string, Float32Array[]>();
  encoder.embed = async (texts, options) => {
    const vectors = known.get(texts.join("\n")) ?? (await embed(texts, options));
    known.set(texts.join("\n"), vectors);
    return vectors;
  };
}

/** One app for a file. Each test makes its own people. */
export function sharedApp(settings = {}): () => App {
  let app: App;
  beforeAll(async () => {
    app = await startApp(settings);
    encodeOnce(app.ctx.services.encoder);
  });
  afterAll(() => app.close());
  return () => app;
}

export async function rememberer(app: App, options = {}) {
  const visitor = await spouse(app, options);
  const { db, clock } = app.ctx;
  const companionId = visitor.companion.id;
  const conversation = { companionId, names: { user: "love", husband: "Theo" }, zone: "America/New_York" };
  let chatted = 0;
  return Object.assign(visitor, {
    conversation,
    /** Pushes what was said out of the recent history, forty messages a day. */
    async chatter(count = 24, { daysAgo = 0 } = {}) {
      const said = Array.from({ length: count }, (_, at) => ({
        ...smallTalk(chatted++),
        createdAt: later(
          clock.now(),
          daysAgo ? (Math.floor(at / 40) - daysAgo) * DAY + (at % 40) * MINUTE : 0,
        ),
      }));
      await storeMessages(db, conversation, said);
      await enqueueOnce(db, { kind: "memory.index", subject: companionId, companionId });
      await app.settled();
    },
    /** Everything that the model is given for this message. */
    async promptFor(message: string): Promise<string> {
      const before = app.chat.requests.length;
      await visitor.say(message);
      expect(app.chat.requests.length).toBeGreaterThan(before);
      return JSON.stringify(app.chat.requests.slice(before));
    },
    async factNamed(text: string) {
      await listFacts(app.ctx, companionId);
      return db.fact.findFirstOrThrow({ where: { companionId, text: { contains: text } } });
    },
    /** What memory offers for these words, when the prompt has no history. */
    memories: (said: string, options = {}) =>
      memoriesForReply(app.ctx, conversation, {
        said,
        saidFromId: PAST_THE_END,
        historyFromId: PAST_THE_END,
        small: false,
        ...options,
      }),
  });
}
