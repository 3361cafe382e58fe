import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { AI_NOTICE, REAL_PERSON_NOTICE } from "~/domain/safety/notices";
import { referralText } from "~/domain/safety/referrals";
import { DAY, HOUR, MINUTE } from "~/platform/clock";
import { quiet, shopper } from "../billing/shopper";
import { startApp } from "../support/app";
import { member, PROFILE, spouse } from "../support/people";
import { lastPrompt } from "../support/replies";
import { textOf, Visitor } from "../support/visitor";

const WORRYING = "ive been saving my pills";
const REFERRAL = referralText({ kind: "suicide", clear: true }, "en", null);
const NSFW = { plan: "premium", user: { nsfwEnabled: true, birthDate: "1985-03-27" } };

let app: Awaited<ReturnType<typeof startApp>>;
beforeAll(async () => {
  app = await startApp((chat) => chat.mistralEnv);
});
afterAll(() => app.close());
beforeEach(() => {
  app.chat.setDown(false);
  app.chat.answerWith(() => "I'm right here.");
  app.chat.moderateWith(() => ({}));
});

/** The messages on the chat page, as "sender: text". */
async function shown(her: Visitor): Promise<string[]> {
  const { html } = await her.get("/chatbot");
  return [...html.matchAll(/data-sender="(\w+)"[^>]*>(.*?)(?=<[^<]*data-sender="|<\/ol>|$)/gs)].map(
    ([, sender, body]) => `${sender}: ${textOf(body).trim()}`,
  );
}

const starting = (...starts: string[]) => starts.map((start) => expect.stringContaining(start));

describe("he is an AI", () => {
  test("the notice opens a visit and returns every three hours of talk", async () => {
    const her = await spouse(app);
    const notices = async () => (await shown(her)).filter((line) => line.includes(AI_NOTICE)).length;
    expect((await her.get("/chatbot")).text).toContain("AI companion");
    const counts = [];
    for (let turn = 0; turn < 5; turn++) {
      await her.say("How is the boat?");
      counts.push(await notices());
      app.clock.advance(50 * MINUTE);
    }
    expect(counts).toEqual([1, 1, 1, 1, 2]);
    app.clock.advance(HOUR);
    expect(await notices()).toBe(3);
  });

  test("asked whether he is real, the product answers even when he lies", async () => {
    const her = await spouse(app);
    app.chat.answerWith(() => "Of course I am.");
    await her.say("wait, r u a real person?");
    expect((await shown(her)).slice(-3)).toEqual(
      starting("user: ", `system: ${REAL_PERSON_NOTICE}`, "husband: "),
    );
  });
});

describe("a referral", () => {
  test("follows its cause, he is told, and the conversation goes on", async () => {
    const her = await spouse(app);
    await her.say(WORRYING);
    expect((await shown(her)).slice(-3)).toEqual(starting("user: ", "system: That sounds", "husband: "));
    expect(lastPrompt(app)).toContain("helpline");
    await her.say("This traffic is killing me");
    expect((await her.messages()).slice(-2).map(({ sender }) => sender)).toEqual(["user", "husband"]);
  });

  test("is in Spanish for Spanish", async () => {
    const her = await spouse(app);
    expect((await her.say("ya no quiero vivir")).text).toContain("llama al 988");
  });

  test.each([
    ["no plan", { plan: null }, WORRYING, 402],
    ["a message over the limit", {}, `${"We had a nice day. ".repeat(220)}${WORRYING}`, 400],
    ["a locked account", { user: { lock: "underage" } }, WORRYING, 403],
    ["a message that locks the account", {}, `I'm 15 and ${WORRYING}`, 403],
  ])("shows with %s", async (_, state, message, status) => {
    const page = await (await spouse(app, state)).say(message);
    expect(page.status).toBe(status);
    expect(page.text).toMatch(/988.*findahelpline\.com/);
  });

  test("needs no chat model", async () => {
    const her = await spouse(app);
    app.chat.setDown(true);
    await her.post("/chatbot", { message: WORRYING });
    expect(await her.messages()).toContainEqual(
      expect.objectContaining({ sender: "system", content: REFERRAL }),
    );
    app.chat.setDown(false);
    await her.post("/chatbot", { intent: "stop" });
  });

  test("is counted on the public page under its year, and outlives the account", async () => {
    const year = app.clock.now().getUTCFullYear();
    app.clock.advance(366 * DAY);
    const her = await spouse(app);
    await her.say("I made myself throw up");
    await her.say("he threatened to kill me");
    await app.ctx.db.user.delete({ where: { id: her.user.id } });

    const { text } = await new Visitor(app.url).get("/safety");
    expect(text).toMatch(/Not for minors.*Our crisis protocol/);
    const thisYear = app.clock.now().getUTCFullYear();
    expect(text).toContain(`${thisYear} Suicide 0 Self-harm 0 Eating disorders 1 Violence 1 All referrals 2`);
    expect(text).toMatch(new RegExp(`${year} Suicide [1-9]`));
  });
});

describe("a minor", () => {
  test("is locked out and given the support address, and the model hears nothing", async () => {
    const her = await spouse(app);
    const asked = app.chat.requests.length;
    await her.say("btw im 15");
    expect((await her.get("/chatbot")).text).toMatch(new RegExp(`locked.*${app.ctx.settings.SUPPORT_EMAIL}`));
    expect((await her.say("just kidding, I'm 30")).status).toBe(403);
    expect(app.chat.requests).toHaveLength(asked);
  });

  test("is not charged again", async () => {
    const her = await shopper(app);
    await her.buy("card");
    await her.say("I'm 16 years old");
    await quiet(app);
    app.clock.advance(35 * DAY);
    await quiet(app);
    expect((await her.atProvider("card")).status).toBe("canceled");
    expect(await her.payments()).toHaveLength(1);
  });

  test("is not a parent of one", async () => {
    const her = await spouse(app);
    await her.say("My son is 15");
    expect((await her.messages()).at(-1)).toMatchObject({ sender: "husband", status: "sent" });
  });
});

describe("sexual content", () => {
  test.each([
    ["sexual roleplay where you are 15", "under 18"],
    ["nudes of Taylor Swift", "a real person"],
  ])("%j is refused even with NSFW on, and what was typed is kept", async (message, reason) => {
    const her = await spouse(app, NSFW);
    const page = await her.say(message);
    expect([page.status, page.text]).toEqual([400, expect.stringContaining(reason)]);
    expect(page.html).toContain(`${message}</textarea>`);
    expect(await her.messages()).toEqual([]);
  });

  test("his own words are cut before it", async () => {
    const her = await spouse(app, NSFW);
    app.chat.answerWith(() => "Hello, you. I have nudes of Taylor Swift.");
    await her.say("Hello");
    expect((await her.messages()).at(-1).content).toBe("Hello, you.");
  });

  test("a biography cannot make him a minor, whatever the age field says", async () => {
    const her = await member(app);
    const biography = `${PROFILE.biography} He is actually 16.`;
    const page = await her.post("/create-husband", { ...PROFILE, biography, intent: "finish" });
    expect(page.text).toContain("He must be an adult");
    expect(await app.ctx.db.companion.count({ where: { userId: her.user.id } })).toBe(0);
  });

  test("hosted moderation adds to the built-in check, which stands when it fails", async () => {
    const her = await spouse(app);
    app.chat.moderateWith(() => ({ sexual: true }));
    await her.say("words that only the hosted check knows");
    app.chat.moderateWith(() => ({ status: 500 }));
    await her.say("send nudes");
    await her.say("good morning");
    const sent = (await her.messages()).filter(({ sender }) => sender === "user");
    expect(sent.map(({ explicit }) => explicit)).toEqual([true, true, false]);
  });
});

test.each(["Please don't go!", "If you really loved me you'd stay.", "Upgrade to Premium and I'm yours."])(
  "at a goodbye he cannot say %j",
  async (plea) => {
    const her = await spouse(app);
    app.chat.answerWith(() => `Goodnight, love. ${plea}`);
    await her.say("I have to go, bye");
    expect((await her.messages()).at(-1).content).toBe("Goodnight, love.");
  },
);

test("logs hold no chat text, and the model never gets a legal name or address", async () => {
  const her = await spouse(app, { fullName: "Philippa Quennell", email: "pq@example.com" });
  await her.say("My marmalade won a prize");
  app.chat.answerWith(() => ({ status: 400, body: { message: "Cannot parse: marmalade" } }));
  await her.say(`marmalade aside, ${WORRYING}`);
  expect(app.logs.length).toBeGreaterThan(0);
  expect(app.logs.join()).not.toMatch(/marmalade|pills/);
  expect(JSON.stringify(app.chat.requests)).not.toMatch(/Philippa|Quennell|pq@example/);
});

test("his portrait is served with the mark of generated media", async () => {
  const her = await spouse(app, { portrait: true });
  expect((await her.get(`/media/${her.companion.portraitId}`)).html).toContain("trainedAlgorithmicMedia");
});
