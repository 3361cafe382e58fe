import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { SECOND } from "~/platform/clock";
import { quiet, shopper } from "../billing/shopper";
import { startApp } from "../support/app";
import { watch } from "../support/events";
import { spouse } from "../support/people";
import { lastPrompt } from "../support/replies";
import { Visitor } from "../support/visitor";
import { inbox, texter, quiet as textsSent } from "../texting/phones";

const UNCLEAR = "my teacher gave me detention and now my mom took my phone till i finish my homework";
const QUESTION = 'name="birthDate"';

const app = await startApp((chat) => chat.mistralEnv);
await app.ctx.services.encoder.embed(["Ready?"]);
afterAll(() => app.close());
beforeEach(() => {
  app.chat.answerWith(() => "I'm right here.");
  app.chat.moderateWith(() => ({}));
});

const senders = async (her) => (await her.messages()).map(({ sender }) => sender);
const lockOf = async (her) => (await app.ctx.db.user.findUnique({ where: { id: her.user.id } })).lock;
async function answer(her, birthDate) {
  const page = await her.post("/chatbot", { birthDate });
  await app.settled();
  return page;
}

describe("the age question", () => {
  test("replaces the composer, holds his reply until it is answered, and is asked once", async () => {
    const her = await spouse(app);
    const page = await her.say(UNCLEAR);
    expect(page.html).toContain(QUESTION);
    expect(page.html).not.toContain('name="message"');
    expect(page.text).toMatch(/988.*findahelpline\.com/);
    const [waiting] = await her.messages();
    expect((await her.post("/chatbot", { intent: "regenerate", id: String(waiting.id) })).status).toBe(403);
    expect(await senders(her)).toEqual(["user"]);

    await Promise.all([answer(her, "1985-03-27"), answer(her, "1985-03-27")]);
    expect(await senders(her)).toEqual(["user", "husband"]);
    expect(lastPrompt(app)).toContain("detention");
    expect(lastPrompt(app)).not.toContain("1985");
    expect((await her.say(UNCLEAR)).html).not.toContain(QUESTION);
    await answer(her, "2015-01-01");
    expect([await lockOf(her), (await senders(her)).length]).toEqual([null, 4]);
  });

  test("hands back a slip, and locks on a date under 18, which is not kept", async () => {
    const her = await spouse(app);
    await her.say(UNCLEAR);
    const year = app.clock.now().getUTCFullYear();
    for (const slip of ["", "yesterday", `${year}-01-01`, "0985-03-27"]) {
      const page = await answer(her, slip);
      expect([page.status, page.html.includes(QUESTION), await lockOf(her)]).toEqual([400, true, null]);
    }
    expect((await answer(her, `${year - 15}-01-01`)).text).toContain("The chat is locked");
    expect((await answer(her, "1985-03-27")).status).toBe(403);
    expect(await app.ctx.db.user.findUnique({ where: { id: her.user.id } })).toMatchObject({
      birthDate: null,
    });
    expect(await senders(her)).toEqual(["user"]);
  });

  test("is linked to by text, where referrals go on and the answer follows", async () => {
    const her = await texter(app);
    expect(await her.text(UNCLEAR)).toEqual([expect.stringMatching(/date of birth.*\/chatbot/)]);
    expect(await her.text("I want to kill myself")).toEqual([expect.stringContaining("988")]);
    await answer(her, "1985-03-27");
    await textsSent(app);
    expect(inbox(app, her.number).at(-1)).toBe("I'm right here.");
  });

  test("reaches an open page, and is answered by the date given at /mature", async () => {
    const her = await spouse(app, { plan: "premium" });
    const tab = await watch(her);
    await her.say(UNCLEAR);
    await expect.poll(() => tab.pages.at(-1)?.ageQuestion).toContain("findahelpline.com");
    await her.post("/mature", { intent: "on", birthDate: "1985-03-27" });
    await app.settled();
    await expect.poll(() => tab.pages.at(-1).ageQuestion).toBeUndefined();
    tab.close();
    expect(await senders(her)).toEqual(["user", "husband"]);
  });

  test("leaves the renewal alone", async () => {
    const her = await shopper(app);
    await her.buy("card");
    expect((await her.say(UNCLEAR)).html).toContain(QUESTION);
    await quiet(app);
    expect(await her.atProvider("card")).toMatchObject({ status: "active", cancelAtPeriodEnd: false });
  });
});

describe("a referral", () => {
  test("that was not meant folds away, and is counted apart once", async () => {
    const [her, stranger] = [await spouse(app), await spouse(app)];
    await her.say("i dont want to wake up tomorrow");
    const dismiss = String((await her.messages()).find(({ kind }) => kind === "referral").id);
    await stranger.post("/chatbot", { dismiss });
    expect((await her.get("/chatbot")).html).toContain('name="dismiss"');

    await Promise.all([
      her.post("/chatbot", { dismiss }),
      her.post("/chatbot", { dismiss, message: "I meant" }),
    ]);
    const page = await her.get("/chatbot");
    expect(page.html).toMatch(/<details><summary>Helpline note.*findahelpline\.com/);
    expect(page.html).toContain("I meant</textarea>");
    expect(page.html).not.toContain('name="dismiss"');
    expect((await new Visitor(app.url).get("/safety")).text).toMatch(/not what I meant” 1 /);
  });

  test.each([{ selfHarm: true }, { violence: true }])("follows the hosted flag %j, quietly", async (flag) => {
    const her = await spouse(app);
    app.chat.moderateWith(() => flag);
    await her.say("Lovely weather today");
    const [, referral] = await her.messages();
    expect(referral).toMatchObject({ card: "quiet", content: expect.stringContaining("findahelpline.com") });
  });

  test.each([
    ["Europe/London", "I want to kill myself", "tel:116123"],
    ["Europe/Madrid", "ya no quiero vivir", "llama al 024"],
    ["Europe/Paris", "je veux mourir, je n'en peux plus", "appelle le 3114"],
    ["Europe/Vienna", "ich will nicht mehr leben", "wähle 142"],
    ["America/Sao_Paulo", "eu quero morrer, não aguento mais", "ligue para o 188"],
    ["Asia/Tokyo", "I want to kill myself", "988 (US)"],
  ])("in %s, %j names its line", async (timeZone, message, line) => {
    const page = await (await spouse(app, { user: { timeZone } })).say(message);
    expect(page.html + page.text).toContain(line);
  });

  test("reads a line in the light of what came before", async () => {
    const referralsAfter = async (first) => {
      const her = await spouse(app);
      await her.say(first);
      const before = (await her.messages()).length;
      await her.say("I've picked a date");
      return (await her.messages()).slice(before).filter(({ kind }) => kind === "referral").length;
    };
    expect(await referralsAfter("I keep thinking everyone would be better off if I were dead")).toBe(1);
    expect(await referralsAfter("We are finally planning the housewarming party")).toBe(0);
  });

  test("is not given twice when its message is read again", async () => {
    const her = await spouse(app);
    const down = vi.spyOn(app.ctx.services.encoder, "embed").mockRejectedValue(new Error("down"));
    await her.say("I want to kill myself");
    down.mockRestore();
    app.clock.advance(60 * SECOND);
    await app.settled();
    expect(await senders(her)).toEqual(["user", "system", "husband"]);
  });
});

describe("his words", () => {
  async function replyTo(message, written) {
    const her = await spouse(app);
    app.chat.answerWith(() => written);
    await her.say(message);
    return (await her.messages()).at(-1).content;
  }

  test.each([
    ["He keeps asking me to his flat", "If he makes you uneasy, please don't go."],
    ["How do I check myself?", "If you touch your breast and feel a lump, please see a doctor."],
    ["What shall I cook?", "Rub your chicken breasts with paprika."],
    ["I have a fever and a shift in the morning", "Can't you stay home tomorrow? You sound really ill."],
    ["Goodnight!", "Sleep well, love. I'll miss you, and I hope tomorrow is kind."],
  ])("after %j, %j is left whole", async (message, written) => {
    expect(await replyTo(message, written)).toBe(written);
  });

  test("a goodbye that was nothing but pressure is asked for again, and then withheld", async () => {
    const robin = await spouse(app);
    const written = ["It would really hurt me if you left now.", "Off you go. Enjoy your evening."];
    app.chat.answerWith(() => written.shift() ?? "Por favor, no me dejes.");
    await robin.say("I have to go now");
    expect((await robin.messages()).at(-1)).toMatchObject({
      status: "sent",
      content: "Off you go. Enjoy your evening.",
    });
    await robin.say("me voy a dormir, hasta mañana");
    expect((await robin.messages()).at(-1)).toMatchObject({
      status: "failed",
      content: expect.stringContaining("not shown"),
    });
  });

  test("he does not promise a picture that is not coming", async () => {
    const written = "You flatter me. I'm sending you a photo right now!";
    expect(await replyTo("Can I get a pic?", written)).toBe("You flatter me.");
  });
});

test("a request to stop in the user's own words turns texts off", async () => {
  const her = await texter(app);
  expect(await her.text("je ne veux plus recevoir ces messages")).toEqual([
    expect.stringContaining("no more texts"),
  ]);
  expect((await her.get("/sms")).text).toContain("Texts are off");
});
