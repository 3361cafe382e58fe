import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { storeMessages } from "~/domain/memory/evaluation/load";
import { memoriesForReply } from "~/domain/memory/for-reply";
import { indexMessages } from "~/domain/memory/index-messages";
import { questionFrom, recall } from "~/domain/memory/recall/recall";
import { PAGE_TURNS, PAST_THE_END } from "~/domain/memory/turn-table";
import { DAY, later } from "~/platform/clock";
import { enqueueOnce } from "~/platform/jobs/queue";
import { Turnstile } from "~/platform/turnstile";
import { ProviderError } from "~/services/provider-error";
import { PackedVectors } from "~/services/sentences/vectors";
import { rememberer, sharedApp } from "./rig";
import { smallTalk } from "./small-talk";

const app = sharedApp();
const OBOE = "Back at school the oboe was my whole life.";

type Person = Awaited<ReturnType<typeof rememberer>>;

const memories = ({ conversation }: Person, query: string, options = {}) =>
  memoriesForReply(app().ctx, { ...conversation, query, beforeId: PAST_THE_END, small: false, ...options });
const recalled = ({ conversation }: Person, text: string) =>
  recall(app().ctx, conversation, questionFrom(app().ctx, text));

async function told(person: Person, content: string, { daysAgo = 0, ...fields } = {}) {
  const createdAt = later(app().clock.now(), -daysAgo * DAY);
  return app().ctx.db.message.create({
    data: { companionId: person.companion.id, sender: "user", content, createdAt, ...fields },
  });
}

test("something told once, 2,000 messages ago, and asked about in other words, is in the prompt with its date", async () => {
  const robin = await rememberer(app());
  await robin.chatter(10, { daysAgo: 90 });
  await told(robin, OBOE, { createdAt: new Date("2024-03-02T02:00Z") });
  await robin.chatter(PAGE_TURNS + 50, { daysAgo: 60 });

  expect(await app().ctx.db.fact.count({ where: { text: { contains: "oboe" } } })).toBe(0);
  const prompt = await robin.promptFor("Which instrument did I play as a kid?");
  expect(prompt).toMatch(/1 March 2024[^[]{0,40}Back at school the oboe/);

  const small = await memories(robin, "Which musical instrument did I learn?", { small: true });
  expect(small.turns.length).toBeLessThanOrEqual(3);
  expect(small.turns.map(({ text }) => text)).toContain(OBOE);

  await told(robin, "The zeppelin museum was shut.");
  expect((await recalled(robin, "zeppelin")).map(({ content }) => content).join()).toContain("zeppelin");
});

test("a small model is told to look up a fact, and writes more coolly, only when one is asked for", async () => {
  const robin = await rememberer(app());
  await told(robin, OBOE);
  await robin.chatter();
  const requestFor = async (message) => JSON.parse(await robin.promptFor(message))[0];
  const expectUsual = (request) => {
    expect(request.temperature).toBe(0.7);
    expect(request.messages.at(-1).content).not.toContain("looks for the answer");
  };
  expectUsual(await requestFor("Which instrument did I play as a kid?"));

  const { chat } = app().ctx.services;
  app().ctx.services.chat = Object.create(chat, { small: { value: true } });
  onTestFinished(() => {
    app().ctx.services.chat = chat;
  });
  const lookUp = await requestFor("Which instrument did I learn at school?");
  expect(lookUp.temperature).toBe(0.2);
  expect(lookUp.messages.at(-1).content).toMatch(/the oboe.*looks for the answer/s);
  expectUsual(await requestFor("Should I take up the oboe again?"));
});

test("recall never crosses users, and others' messages do not change its ranking", async () => {
  const [robin, sam] = [await rememberer(app()), await rememberer(app())];
  await robin.say("My dog is called Biscuit. The safe's code is 4417.");
  await Promise.all([robin.chatter(), sam.chatter()]);
  expect(await sam.promptFor("What's my dog called, and what is the safe's code?")).not.toMatch(
    /Biscuit|4417/,
  );

  const before = await recalled(robin, "the safe at the library");
  for (let times = 0; times < 20; times++) await told(sam, "The safe is safe.");
  await sam.chatter();
  expect(await recalled(robin, "the safe at the library")).toEqual(before);
  expect(before[0]?.content).toContain("4417");
});

test("words alone serve while the sentence model is down, and the vectors follow once it is back", async () => {
  const robin = await rememberer(app());
  const embed = vi.spyOn(app().ctx.services.sentences, "embed");
  embed.mockRejectedValue(new ProviderError("embedded", "unavailable", "down"));
  await told(robin, OBOE);
  await robin.chatter();
  expect(await robin.promptFor("Did I mention the oboe?")).toContain(OBOE);
  const withoutVectors = () =>
    app().ctx.db.memoryTurn.count({ where: { vector: null, message: { companionId: robin.companion.id } } });
  expect(await withoutVectors()).toBe(27);

  embed.mockRestore();
  await robin.chatter(2);
  expect(await withoutVectors()).toBe(0);
});

test("a question about something never told is marked, and small talk is not", async () => {
  const robin = await rememberer(app());
  await told(robin, OBOE);
  await robin.chatter();
  expect(await memories(robin, "What's my blood type?")).toEqual({
    facts: [],
    turns: [],
    nothingRecalled: true,
  });
  expect(await memories(robin, "Did I mention the oboe?")).toMatchObject({ nothingRecalled: false });
  expect(await memories(robin, "It's you!", { small: true })).toEqual({
    facts: [],
    turns: [],
    nothingRecalled: false,
  });
});

test("notices, apologies and the recent history are not recalled, nor explicit turns for a clean prompt", async () => {
  const robin = await rememberer(app());
  await told(robin, "A notice about kayaks", { sender: "system" });
  await told(robin, "An apology about kayaks", { sender: "husband", status: "failed" });
  await told(robin, "A flagged line about kayaks", { explicit: true });
  const { id } = await told(robin, "A recent line about kayaks");
  const texts = async (options: object) =>
    (await memories(robin, "kayaks", options)).turns.map(({ text }) => text);
  expect(await texts({ beforeId: id })).toEqual(["A flagged line about kayaks"]);
  expect(await texts({ clean: true })).toEqual(["A recent line about kayaks"]);
});

test("a reply that gets its words after later messages were indexed is still indexed", async () => {
  const robin = await rememberer(app());
  const { id } = await told(robin, "", { sender: "husband", status: "pending" });
  await robin.chatter();
  await app().ctx.db.message.update({
    where: { id },
    data: { status: "sent", content: "I once owned a tuba." },
  });
  await robin.chatter(6);
  expect((await recalled(robin, "Which brass instrument did you have?"))[0]?.id).toBe(id);
});

test("a rare word is found wherever it lies among the pages", async () => {
  const robin = await rememberer(app());
  const places = [0, PAGE_TURNS - 1, PAGE_TURNS, 2 * PAGE_TURNS - 1];
  const said = Array.from({ length: 2 * PAGE_TURNS }, (_, at) => ({
    ...smallTalk(at),
    ...(places.includes(at) && { content: `I saw a quokka, number ${at}.` }),
    createdAt: new Date(at * DAY),
  }));
  const embed = vi.spyOn(app().ctx.services.sentences, "embed");
  embed.mockRejectedValue(new ProviderError("embedded", "unavailable", "down"));
  const ids = await storeMessages(app().ctx.db, robin.conversation, said);
  await indexMessages(app().ctx, robin.conversation);
  const best = (await recalled(robin, "quokka")).slice(0, 4).map(({ id }) => id);
  expect(best.toSorted((one, other) => one - other)).toEqual(places.map((at) => ids[at]));
  await app().ctx.db.companion.delete({ where: { id: robin.companion.id } });
  embed.mockRestore();
});

test("deleting a message, or the companion, leaves nothing of its entry, vector or facts in any file", async () => {
  const { db } = app().ctx;
  const robin = await rememberer(app());
  const first = await told(robin, "My parrot is called Xanthippe.");
  const second = await told(robin, "I live in Zwijndrecht.");
  await robin.chatter();
  const tracesOf = async (messageId: number, word: string) => {
    const turn = await db.memoryTurn.findFirstOrThrow({
      where: { messageId },
      select: { entry: true, vector: true },
    });
    const fact = await db.fact.findFirstOrThrow({ where: { messageId } });
    return [turn.entry, turn.vector, fact.vector, word].map((trace) => Buffer.from(trace as Uint8Array));
  };
  const stillThere = async (traces: Buffer[]) => {
    await enqueueOnce(db, { kind: "messages.scrub", subject: "erasure" });
    await app().settled();
    const files = readdirSync(app().env.DATA_DIR, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const bytes = Buffer.concat(files.map((file) => readFileSync(join(file.parentPath, file.name))));
    return traces.filter((trace) => bytes.includes(trace)).length;
  };
  const [ofFirst, ofSecond] = [
    await tracesOf(first.id, "Xanthippe"),
    await tracesOf(second.id, "Zwijndrecht"),
  ];

  await db.message.delete({ where: { id: first.id } });
  expect([await stillThere(ofFirst), await stillThere(ofSecond)]).toEqual([0, 4]);
  expect(await robin.promptFor("What is my parrot called?")).not.toContain("Xanthippe");
  await db.companion.delete({ where: { id: robin.companion.id } });
  expect(await stillThere(ofSecond)).toBe(0);
});

test("the export holds the user's facts, index and vectors, and nobody else's", async () => {
  const robin = await rememberer(app());
  const { id } = await told(robin, "I love painting");
  await robin.chatter(210);
  const zip = unzipSync(new Uint8Array(await (await robin.fetch("/export")).arrayBuffer()));
  const { MemoryTurn: turns, Fact: facts } = JSON.parse(new TextDecoder().decode(zip["data.json"]));
  expect(turns).toHaveLength(211);
  expect(turns[0].messageId).toBe(id);
  const [painting] = await app().ctx.services.sentences.embed(["I love painting"]);
  expect(new PackedVectors(Buffer.from(turns[0].vector, "base64")).dots(painting)[0]).toBeGreaterThan(0.6);
  expect(facts).toMatchObject([{ text: "I love painting", messageId: id }]);
});

test("the turnstile admits only so many, in order, and a failure frees its place", async () => {
  const turnstile = new Turnstile(2);
  const started: number[] = [];
  let inside = 0;
  let most = 0;
  const task = (number: number) => async () => {
    started.push(number);
    most = Math.max(most, ++inside);
    await new Promise(setImmediate);
    inside--;
    if (number < 2) throw new Error("failed");
  };
  await Promise.allSettled([0, 1, 2, 3, 4].map((number) => turnstile.pass(task(number))));
  expect({ started, most }).toEqual({ started: [0, 1, 2, 3, 4], most: 2 });
});

test("a long message is quoted from where it matches", async () => {
  const robin = await rememberer(app());
  await told(robin, `${"The meeting ran on and on. ".repeat(60)}The locker code is 4417. Then home.`);
  await robin.chatter();
  expect(await robin.promptFor("What was the locker code?")).toContain("…The locker code is 4417");
});

test("the small model gets a loose match for a question, but not for a passing remark", async () => {
  const robin = await rememberer(app());
  await told(robin, "The zeppelin museum was shut, so we had chips and went home in the rain.");
  await robin.chatter();
  const recalls = async (query: string) =>
    (await memories(robin, query, { small: true })).turns.some(({ text }) => text.includes("zeppelin"));
  expect([await recalls("Did we get chips?"), await recalls("Computer chips.")]).toEqual([true, false]);
});
