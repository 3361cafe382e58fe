import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { startApp } from "../support/app";
import { spouse } from "../support/people";
import { secondsSpent, startHostedApp, upload } from "./voice-rig";

const app = await startHostedApp();
afterAll(() => app.close());
let robin;
beforeEach(async () => {
  Object.assign(app.account, { spoken: [], transcripts: ["I planted roses."], faults: [] });
  app.chat.answerWith(() => "How lovely.");
  robin = await spouse(app);
});

const recordings = () => app.ctx.db.media.count({ where: { userId: robin.user.id, kind: "recording" } });
const voiceTab = async () => (await robin.get("/chatbot?mode=voice")).text;

async function failToTranscribe() {
  app.account.faults = Array(10).fill({ http: 503, status: "busy" });
  const page = await upload(robin);
  app.account.faults = [];
  return page;
}

test("a recording that could not be transcribed is kept, and Retry sends it once", async () => {
  expect((await failToTranscribe()).text).toMatch(/Your recording is kept.*Retry the recording/);
  await failToTranscribe();
  expect([await recordings(), await secondsSpent(app, robin)]).toEqual([1, 0]);
  const retry = () => robin.post("/chatbot?mode=voice", { intent: "retry-recording" });
  await Promise.all([retry(), retry()]);
  await app.settled();
  expect((await robin.messages()).map(({ content }) => content)).toEqual(["I planted roses.", "How lovely."]);
  expect(await recordings()).toBe(1);
  expect(await voiceTab()).not.toContain("Retry the recording");
});

test.each([
  ["/chatbot?mode=voice", { intent: "drop-recording" }],
  ["/chatbot/clear", {}],
])("a kept recording goes by %s", async (path, fields) => {
  await failToTranscribe();
  expect(await voiceTab()).toContain("Retry the recording");
  await robin.post(path, fields);
  expect(await recordings()).toBe(0);
  expect((await robin.post("/chatbot", { intent: "retry-recording" })).text).toContain("no longer kept");
});

test("a reply that is regenerated where it would not be played costs no minutes", async () => {
  await upload(robin);
  await app.settled();
  const [said, reply] = await robin.messages();
  const spent = await secondsSpent(app, robin);
  expect((await robin.get("/chatbot")).html).toContain('name="silent"');
  expect((await robin.get(`/chatbot/messages/${said.id}`)).text).toContain("your recording is erased");
  app.chat.answerWith(() => "Roses, at last.");
  await robin.post("/chatbot", { intent: "regenerate", id: reply.id, silent: "on" });
  await app.settled();
  expect((await robin.messages()).at(-1).content).toBe("Roses, at last.");
  expect(await secondsSpent(app, robin)).toBe(spent);
});

test("embedded speech says what it cannot do", async () => {
  const embedded = await startApp();
  onTestFinished(() => embedded.close());
  const sam = await spouse(embedded, { plan: "unlimited" });
  for (const reply of [
    "今天天气很好，我们去散步吧。",
    "Hoy es un buen día para ir a la playa con los niños.",
  ]) {
    embedded.chat.answerWith(() => reply);
    await sam.say("Hello");
    const { id } = (await sam.messages()).at(-1);
    expect((await sam.post(`/voice/messages/${id}`)).text).toContain("Voice is in English only.");
  }
  expect(await secondsSpent(embedded, sam)).toBe(0);
  const designed = await sam.post("/voice", { description: "Warm and low, with a Scottish accent" });
  expect(designed.text).toContain("Its accent is American: this site can make only");
});
