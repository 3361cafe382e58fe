import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { catchUpVectors, embedBatch } from "~/domain/memory/embed";
import { storeMessages } from "~/domain/memory/evaluation/load";
import { indexMessages } from "~/domain/memory/index-messages";
import { STRENGTH } from "~/domain/memory/recall/evidence";
import { questionFrom } from "~/domain/memory/recall/question";
import { recall } from "~/domain/memory/recall/recall";
import { PAGE_TURNS } from "~/domain/memory/turn-table";
import { withDatabase } from "~/platform/backup/snapshot";
import { DAY, later } from "~/platform/clock";
import { enqueueOnce } from "~/platform/jobs/queue";
import { Turnstile } from "~/platform/turnstile";
import { ProviderError } from "~/services/provider-error";
import { Comparer } from "~/services/sentences/compact-vectors";
import { rememberer, sharedApp } from "./rig";
import { smallTalk } from "./small-talk";

const app = sharedApp();
const OBOE = "Back at school the oboe was my whole life.";

type Person = Awaited<ReturnType<typeof rememberer>>;

const memories = (person: Person, said: string, options = {}) => person.memories(said, options);
const recalled = ({ conversation }: Person, text: string, limit?: number) =>
  recall(app().ctx, conversation, questionFrom(app().ctx, text), { limit });

async function told(person: Person, content: string, { daysAgo = 0, ...fields } = {}) {
  const createdAt = later(app().clock.now(), -daysAgo * DAY);
  return app().ctx.db.message.create({
    data: { companionId: person.companion.id, sender: "user", content, createdAt, ...fields },
  });
}

test("something told once, long ago, and asked about in other words, is in the prompt with its date", async () => {
  const robin = await rememberer(app());
  await robin.chatter(10, { daysAgo: 90 });
  await told(robin, OBOE, { createdAt: new Date("2024-03-02T02:00Z") });
  await robin.chatter(100, { daysAgo: 60 });

  const prompt = await robin.promptFor("Which instrument did I play as a kid?");
  expect(prompt).toMatch(/1 March 2024[^[]{0,40}Back at school the oboe/);

  const { turns } = await memories(robin, "Which musical instrument did I learn?");
  expect(turns.slice(0, 3).map(({ content }) => content)).toContain(OBOE);

  await told(robin, "The zeppelin museum was shut.");
  expect((await recalled(robin, "zeppelin")).map(({ content }) => content).join()).toContain("zeppelin");
});

test("a thing said in passing is found in other words or another language, and quoted exactly", async () => {
  const robin = await rememberer(app());
  const passing = await told(
    robin,
    "the traffic this morning was unbelievable, we sat behind a hearse for forty minutes and the radio only had adverts on. " +
      "worse than the summer i drove an ice cream van for my uncle. anyway we got there and the place was shut, " +
      "so we turned round and came straight home again and had a row about the map",
  );
  const his = await told(robin, "Cows terrify me, so I went round by the lane.", { sender: "husband" });
  await robin.chatter();
  for (const question of ["which frozen treats did i sell as a job", "¿Cuándo vendí helados?"]) {
    const [best] = await recalled(robin, question);
    expect(best).toMatchObject({ id: passing.id, excerpt: expect.stringContaining("ice cream van") });
    expect(passing.content).toContain(best.excerpt);
    expect(best.excerpt).not.toContain("traffic");
  }
  expect((await recalled(robin, "which animal are you scared of"))[0].id).toBe(his.id);
  for (const { strength } of await recalled(robin, "quantum chromodynamics"))
    expect(strength).toBeLessThan(STRENGTH.related);
});

test("as many turns come back as are asked for, and no two say the same", async () => {
  const robin = await rememberer(app());
  for (let times = 0; times < 3; times++) await told(robin, OBOE);
  await robin.chatter();
  const said = (await recalled(robin, "oboe", 15)).map(({ content }) => content);
  expect([said[0], said.length, new Set(said).size]).toEqual([OBOE, 15, 15]);
});

test("a question about last week finds each of its evenings, and 'are we ok?' finds the quarrel", async () => {
  const robin = await rememberer(app());
  await told(robin, "We talked about what we talk about, last week.", { daysAgo: 30 });
  await told(robin, "I am furious with you, that was a cruel thing to say.", { daysAgo: 29 });
  await robin.chatter(12, { daysAgo: 20 });
  const lastWeek = await told(robin, "The boiler man came at last and it needs a new pump.", { daysAgo: 7 });
  const quarrel = [
    await told(robin, "You made me feel stupid. I don't want to speak to you tonight.", { daysAgo: 6 }),
    await told(robin, "I was wrong to say it, and I apologise.", { daysAgo: 6, sender: "husband" }),
  ];
  await robin.chatter(12, { daysAgo: 3 });

  for (const question of ["What did we talk about last week?", "¿De qué hablamos la semana pasada?"]) {
    const turns = await recalled(robin, question, 2);
    expect(turns.map(({ id }) => id)).toContain(lastWeek.id);
    expect(turns.every(({ evidence }) => evidence.fromThen)).toBe(true);
  }
  for (const question of ["are we ok?", "estamos bien?"]) {
    const ids = (await recalled(robin, question, 2)).map(({ id }) => id);
    expect(ids.toSorted()).toEqual(quarrel.map(({ id }) => id).toSorted());
  }
});

test("another version's index serves by words, and is rebuilt from where a restart left it", async () => {
  const robin = await rememberer(app());
  const where = { companionId: robin.companion.id };
  await told(robin, OBOE);
  await robin.chatter(40);
  await app().ctx.db.memoryTurn.updateMany({
    where: { message: where },
    data: { passages: null, vector: new Uint8Array(388) },
  });
  await app().ctx.db.memoryIndex.update({ where, data: { version: 1 } });
  const withOldVectors = () =>
    app().ctx.db.memoryTurn.count({ where: { message: where, vector: { not: null } } });
  expect((await recalled(robin, "the oboe"))[0]).toMatchObject({
    content: OBOE,
    evidence: { similarity: 0 },
  });

  expect(await embedBatch(app().ctx, robin.conversation)).toBe(true);
  expect(await withOldVectors()).toBe(9);
  const embed = vi.spyOn(app().ctx.services.encoder, "embed");
  await catchUpVectors(app().ctx);
  await app().settled();
  expect(embed).not.toHaveBeenCalledWith([OBOE], expect.anything());
  expect(await withOldVectors()).toBe(0);
  expect((await recalled(robin, "Which instrument did I play?"))[0].content).toBe(OBOE);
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

test("words alone serve while the encoder is down, and the vectors follow once it is back", async () => {
  const robin = await rememberer(app());
  const embed = vi.spyOn(app().ctx.services.encoder, "embed");
  embed.mockRejectedValue(new ProviderError("embedded", "unavailable", "down"));
  await told(robin, OBOE);
  await robin.chatter();
  expect(await robin.promptFor("Did I mention the oboe?")).toContain(OBOE);
  const withoutVectors = () =>
    app().ctx.db.memoryTurn.count({
      where: { passages: null, message: { companionId: robin.companion.id } },
    });
  expect(await withoutVectors()).toBe(27);

  embed.mockRestore();
  await robin.chatter(2);
  expect(await withoutVectors()).toBe(0);
});

test("a question about the past is told from small talk, also without a question mark", async () => {
  const robin = await rememberer(app());
  const asked = async (said: string) => (await memories(robin, said)).asked;
  expect(await asked("whats my blood type")).toBe("mine");
  expect(await asked("¿cómo se llamaba tu primer perro?")).toBe("his");
  expect(await asked("Do you remember how we met?")).toBe("ours");
  expect(await asked("It's you! What shall I cook tonight?")).toBeUndefined();
});

test("notices, apologies and the recent history are not recalled, nor explicit turns for a clean prompt", async () => {
  const robin = await rememberer(app());
  await told(robin, "A notice about kayaks", { sender: "system" });
  await told(robin, "An apology about kayaks", { sender: "husband", status: "failed" });
  await told(robin, "A flagged line about kayaks", { explicit: true });
  const { id } = await told(robin, "A recent line about kayaks");
  const texts = async (options: object) =>
    (await memories(robin, "kayaks", options)).turns.map(({ content }) => content);
  expect(await texts({ historyFromId: id })).toEqual(["A flagged line about kayaks"]);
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
  const embed = vi.spyOn(app().ctx.services.encoder, "embed");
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
  await robin.factNamed("Xanthippe");
  // As they are stored, which is sealed.
  const tracesOf = (messageId: number) =>
    withDatabase(app().ctx.settings.DATABASE_PATH, (stored) =>
      stored
        .prepare(`SELECT entry, passages, meaning, content FROM Message
          JOIN MemoryTurn ON MemoryTurn.messageId = Message.id JOIN Fact ON Fact.messageId = Message.id
          WHERE Message.id = ?`)
        .raw()
        .get(messageId),
    ) as Buffer[];
  const stillThere = async (traces: Buffer[]) => {
    await enqueueOnce(db, { kind: "messages.scrub", subject: "deletion" });
    await app().settled();
    const files = readdirSync(app().env.DATA_DIR, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const bytes = Buffer.concat(files.map((file) => readFileSync(join(file.parentPath, file.name))));
    return traces.filter((trace) => bytes.includes(trace)).length;
  };
  const [ofFirst, ofSecond] = [tracesOf(first.id), tracesOf(second.id)];

  await db.message.delete({ where: { id: first.id } });
  expect([await stillThere(ofFirst), await stillThere(ofSecond)]).toEqual([0, 4]);
  expect(await robin.promptFor("What is my parrot called?")).not.toContain("Xanthippe");
  await db.companion.delete({ where: { id: robin.companion.id } });
  expect(await stillThere(ofSecond)).toBe(0);
});

test("the export holds the user's facts, index and vectors, and nobody else's", async () => {
  const robin = await rememberer(app());
  const { id } = await told(robin, "I love painting");
  await robin.chatter();
  await robin.factNamed("painting");
  const zip = unzipSync(new Uint8Array(await (await robin.fetch("/export")).arrayBuffer()));
  const { MemoryTurn: turns, Fact: facts } = JSON.parse(new TextDecoder().decode(zip["data.json"]));
  expect(turns).toHaveLength(25);
  expect(turns[0].messageId).toBe(id);
  const [painting] = await app().ctx.services.encoder.embed(["I love painting"]);
  expect(new Comparer(painting).with(Buffer.from(turns[0].passages, "base64"))).toBeGreaterThan(0.9);
  expect(facts[0]).toMatchObject({ text: "I love painting", messageId: id });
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
  await robin.chatter(60);
  expect(await robin.promptFor("What was the locker code?")).toMatch(/…[^…]{0,420}The locker code is 4417/);
});

test("the small model gets a loose match for a question, but not for a passing remark", async () => {
  const robin = await rememberer(app());
  await told(robin, "The zeppelin museum was shut, so we had chips and went home in the rain.");
  await robin.chatter();
  const recalls = async (query: string) =>
    (await memories(robin, query, { small: true })).turns.some(({ content }) => content.includes("zeppelin"));
  expect([await recalls("What did I eat after the museum?"), await recalls("Computer chips.")]).toEqual([
    true,
    false,
  ]);
});
