import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { DAY, MINUTE } from "~/platform/clock";
import { grant, spouse } from "../support/people";
import { startHostedApp, upload } from "./voice-rig";

const description = "Low and warm, like late-night radio";

let app: Awaited<ReturnType<typeof startHostedApp>>;
let before: string[];

beforeAll(async () => {
  app = await startHostedApp();
  app.chat.answerWith(() => "Hello.");
});
afterAll(() => app.close());
beforeEach(() => {
  before = [...app.account.voices.values()];
});

const newVoices = () => [...app.account.voices.values()].filter((name) => !before.includes(name));

async function voiceOfAnswer(visitor) {
  await upload(visitor);
  await app.settled();
  return app.account.spoken.at(-1)?.voice;
}

test("a designed voice becomes his, and each replaces the last at the provider", async () => {
  const robin = await spouse(app, { plan: "unlimited" });
  expect((await robin.post("/voice", { description })).text).toContain("His new voice is ready.");
  const first = newVoices();
  await robin.post("/voice", { description: ` ${description}\r\n` });
  expect([await voiceOfAnswer(robin)]).toEqual(first);

  await robin.post("/voice", { description: "Bright and quick, always teasing" });
  const second = await voiceOfAnswer(robin);
  expect(second).not.toBe(first[0]);
  expect(newVoices()).toEqual([second]);

  await robin.post("/voice", { intent: "remove" });
  expect(await voiceOfAnswer(robin)).toBe("Gideon");
  expect(newVoices()).toEqual([]);
  expect(await app.ctx.db.media.count({ where: { userId: robin.user.id, messageId: null } })).toBe(0);
});

test("divorce deletes it at the provider, even through an outage", async () => {
  const robin = await spouse(app, { plan: "unlimited" });
  await robin.post("/voice", { description });
  app.account.faults.push({ http: 503, status: "busy" });
  await robin.post("/divorce", { confirmation: "CONFIRM_DIVORCE" });
  await app.settled();
  expect(newVoices()).toHaveLength(1);
  app.clock.advance(MINUTE);
  await app.settled();
  expect(newVoices()).toEqual([]);
});

test("a voice whose sample fails is not kept anywhere", async () => {
  const robin = await spouse(app, { plan: "unlimited" });
  app.account.faults.push(undefined, undefined, { http: 503, status: "busy" });
  const page = await robin.post("/voice", { description });
  await app.settled();
  expect(page.text).toContain("Failed to design his voice");
  expect(page.html).toContain(`${description}</textarea>`);
  expect(newVoices()).toEqual([]);
});

test.each([
  ["Deep", "at least 20 characters"],
  ["deep ".repeat(120), "at most 500 characters"],
  ["He sounds exactly like Morgan Freeman", "cannot copy a real person's"],
  ["he should sound exactly like morgan freeman", "cannot copy a real person's"],
  ["The high voice of a teenage boy", "must be an adult's"],
])("the description %#, which breaks a rule, is refused", async (typed, problem) => {
  const robin = await spouse(app, { plan: "unlimited" });
  expect(await robin.post("/voice", { description: typed })).toMatchObject({
    status: 400,
    text: expect.stringContaining(problem),
  });
  expect(newVoices()).toEqual([]);
});

test("it belongs to the Unlimited Plan, and waits for it", async () => {
  const robin = await spouse(app, { plan: "premium" });
  expect((await robin.get("/voice")).text).toContain("With the Unlimited Plan");
  expect((await robin.post("/voice", { description })).status).toBe(402);
  await grant(app, robin.user.id, "unlimited", { days: 1 });
  await robin.post("/voice", { description });
  app.clock.advance(2 * DAY);
  expect(await voiceOfAnswer(robin)).toBe("Gideon");
  expect((await robin.get("/voice")).text).toContain("The voice that you designed is kept.");
});

test("a voice that the account lost gives way to the nearest", async () => {
  const robin = await spouse(app);
  for (const [id, name] of app.account.voices) if (name === "Gideon") app.account.voices.delete(id);
  expect(await voiceOfAnswer(robin)).toBe("Cole");
});

test("a voice may be likened to a thing with a proper name", async () => {
  const robin = await spouse(app, { plan: "unlimited" });
  const page = await robin.post("/voice", { description: "Smooth and warm like Irish Whiskey" });
  expect(page.text).toContain("His new voice is ready");
});
