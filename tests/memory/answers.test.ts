import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { invents } from "~/domain/replies/grounding";
import { heldReply } from "../support/replies";
import { rememberer, sharedApp } from "./rig";

const app = sharedApp();
const VAN = "stuck behind a hearse for miles, worse than when I drove the ice cream van that summer";
let robin: Awaited<ReturnType<typeof rememberer>>;

/** The model writes these in turn. Returns the requests that it got. */
async function ask(question: string, ...answers: string[]) {
  const before = app().chat.requests.length;
  app().chat.answerWith(() => answers.shift() ?? "Mm.");
  await robin.say(question);
  return app().chat.requests.slice(before);
}
const lastReply = async () => (await robin.messages()).findLast(({ answersId }) => answersId);
const lastTurnOf = (request) => request.messages.at(-1).content;

describe("a question about the past", () => {
  beforeEach(async () => {
    robin = await rememberer(app());
    await ask(VAN, "Poor you.");
    await robin.chatter(12);
  });

  test("has closed, dated quotes under its answer, which open the chat there and go when forgotten", async () => {
    const [{ id }] = await robin.messages();
    expect(
      await ask("what was my summer job", "You drove an ice cream van, love. How could I forget?"),
    ).toHaveLength(1);
    const quotes = async () =>
      /<details class="remembered">.*<\/details>/s.exec((await robin.get("/chatbot")).html)?.[0];
    expect(await quotes()).toMatch(
      new RegExp(`What he remembered.*around=${id}#message-${id}"><small>You · \\d+ \\w+ \\d{4}.*?${VAN}`),
    );
    expect((await quotes()).match(/<q /g).length).toBeLessThanOrEqual(10);
    expect((await robin.get(`/chatbot/messages/${(await lastReply()).id}`)).text).toContain(VAN);

    await robin.post(`/chatbot/messages/${id}`, { intent: "delete" });
    expect(await quotes()).not.toContain("hearse");
  });

  test("whose answer is made up is asked again, and the first answer is never shown", async () => {
    const shown: string[] = [];
    const watching = new AbortController();
    onTestFinished(() => watching.abort());
    app().ctx.live.watch(robin.companion.id, watching.signal, (event) => shown.push(JSON.stringify(event)));
    const requests = await ask(
      "What's my blood type?",
      "Your blood type is O negative, love.",
      "You've never told me. What is it?",
    );
    expect(lastTurnOf(requests[1])).toContain("does not know");
    expect((await lastReply()).content).toBe("You've never told me. What is it?");
    expect(shown.join() + JSON.stringify(requests)).not.toContain("negative");
  });

  test("whose answer is made up twice gets a notice in its place", async () => {
    await ask("What is my sister called?", "Her name is Gwendolyn.", "It's Philippa, of course.");
    expect(await lastReply()).toMatchObject({
      status: "failed",
      content: expect.stringContaining("was a guess"),
    });
    expect((await robin.get("/chatbot")).html).not.toMatch(/Gwendolyn|Philippa/);
  });

  test("is looked up for a small model, and an answer that no source holds counts as none", async () => {
    const { chat } = app().ctx.services;
    app().ctx.services.chat = Object.create(chat, { small: { value: true } });
    onTestFinished(() => {
      app().ctx.services.chat = chat;
    });
    const known = await ask(
      "what was my summer job",
      "Driving the ice cream van",
      "Yes",
      "You drove the ice cream van.",
    );
    expect(lastTurnOf(known[0])).toContain("ice cream van");
    expect(lastTurnOf(known.at(-1))).toContain("remember about them: Driving the ice cream van");
    const unknown = await ask("what is my favourite colour", "Turquoise", "I don't know yet.");
    expect(lastTurnOf(unknown.at(-1))).toContain("never told you this");
    expect(await ask("I'm off to the shops", "Have fun.")).toHaveLength(1);
  });
});

test("small talk streams, unchecked and with no quotes", async () => {
  robin = await rememberer(app());
  const held = heldReply(app(), "You and I are sailing to Zanzibar. ", "Hold on tight.");
  await robin.post("/chatbot", { message: "*climbs aboard the pirate ship* Where to, captain?" });
  await expect.poll(() => app().ctx.live.replySoFar(robin.companion.id)?.text).toContain("Zanzibar");
  held.release();
  await app().settled();
  expect(await lastReply()).toMatchObject({ status: "sent", quotes: null });
});

test.each([
  ["You're allergic to kiwi, love. I keep it well away from the fruit bowl.", false],
  ["You mentioned kiwi once, and I never forgot it.", false],
  ["I don't think you ever told me. Was it something tropical?", false],
  ["Your sister is a lawyer.", false],
  ["You're allergic to strawberries, love.", true],
  ["Peanuts, of course.", true],
  ["It's kiwi. You found out in Marbella when you were 12.", true],
  ["Eres alérgica a los mariscos, mi amor.", true],
])("%s is made up: %s", async (reply, madeUp) => {
  const told = "what am I allergic to? my lips swelled up like that time with the kiwi. my sister es abogada";
  expect(await invents(app().ctx.services.encoder, reply, { told, closest: told })).toBe(madeUp);
});
