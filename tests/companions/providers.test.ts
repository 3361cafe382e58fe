import { afterAll, expect, test } from "vitest";
import { startElevenLabsSandbox } from "~/sandbox/elevenlabs";
import { startImagesSandbox } from "~/sandbox/images";
import { member, PROFILE } from "../support/people";
import { sharedApp } from "../support/shared-app";

const images = await startImagesSandbox("openai");
const speech = await startElevenLabsSandbox();
for (const id of [...speech.account.voices.keys()].slice(3)) speech.account.voices.delete(id);
afterAll(() => Promise.all([images.close(), speech.close()]));
const app = sharedApp({ ...images.env, ...speech.env });

const press = (visitor, intent, fields) => visitor.post("/create-husband", { ...PROFILE, intent, ...fields });
const spent = ({ user }) => app.ctx.db.quotaEntry.count({ where: { userId: user.id } });

test("an unpaid account gets five portraits from the provider, and then an illustration", async () => {
  const visitor = await member(app);
  for (let n = 0; n < 5; n++) {
    expect((await press(visitor, "portrait")).text).toContain("AI-generated");
    await press(visitor, "unlock");
  }
  expect((await press(visitor, "portrait")).text).toContain("Illustration");
  expect(await spent(visitor)).toBe(5);
});

test("a provider that is down gives a placeholder, which costs nothing and can be retried", async () => {
  const visitor = await member(app);
  images.script.push("no-credit");
  const { text } = await press(visitor, "portrait");
  expect(text).toMatch(/Using placeholder image\. You can still proceed.*Placeholder Generated ⚠️.*Try Again/);
  expect(await spent(visitor)).toBe(0);
  expect((await press(visitor, "portrait")).text).toContain("Image Generated ✓");
});

test("a refusal is reported as one", async () => {
  const visitor = await member(app);
  images.script.push("refuse-prompt");
  expect((await press(visitor, "portrait")).text).toContain(
    "Failed to generate image: the image service refused",
  );
  expect(await spent(visitor)).toBe(0);
});

test("a missing voice reveals the helper, where another can be picked", async () => {
  const visitor = await member(app);
  const page = await press(visitor, "voice", { voiceType: "smooth", tone: "excited" });
  expect(page.text).toMatch(/Voice configuration issue detected.*Voice ID Helper.*Missing:/);
  const [, pick] = /value="(pick:\w+)"/.exec(page.html);
  expect((await press(visitor, pick)).text).toContain("Voice Selected ✓");
});

test("a crowd that chooses one voice has its clip made once, and a failure is not kept", async () => {
  const visitors = await Promise.all(Array.from({ length: 8 }, () => member(app)));
  const helper = await press(visitors[0], "voice", { voiceType: "smooth", tone: "excited" });
  const [, pick] = [...helper.html.matchAll(/value="(pick:\w+)"/g)].at(-1);
  speech.account.faults.push({ http: 400, status: "bad_request" });
  expect((await press(visitors[0], pick)).text).toContain("Failed to generate voice preview");

  speech.account.spoken.length = 0;
  const pages = await Promise.all(visitors.map((visitor) => press(visitor, pick)));
  for (const { text } of pages) expect(text).toContain("Voice Selected ✓");
  expect(speech.account.spoken).toHaveLength(1);
});
