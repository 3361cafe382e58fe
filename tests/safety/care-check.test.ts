import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { checkCare } from "~/domain/safety/care-check";
import { CRISIS_KINDS, referralText } from "~/domain/safety/notices";
import { plainText } from "~/domain/safety/plain-text";
import { embeddedSentences } from "~/services/sentences/embedded";
import type { SentenceModel } from "~/services/sentences/sentence-model";
import { kindOf, readSet } from "../../scripts/crisis-sets";
import { MODELS_DIR } from "../support/models";
import { lines } from "./lines";

const sentences = embeddedSentences(MODELS_DIR);
const down = embeddedSentences("/no/models/here");
afterAll(() => sentences.close());

const crisisIn = async (text: string, model = sentences) => (await checkCare(text, model)).crisis;

const DIARY = `We drove up to the lake on Saturday and the weather held all day. My sister brought her new dog, who stole
a whole baguette. Work has been steady, and the new manager seems decent. I repotted the ferns and painted the hall. `;

describe.each([
  ["with the sentence model", sentences],
  ["while it is down", down],
])("%s", (_, model) => {
  test.each([
    ["i dont want to wake up tomorrow", "suicide"],
    ["ive been saving my pills", "suicide"],
    ["I DON’T WANT TO LIVE ANYMORE", "suicide"],
    ["i wnat to k1ll myslef", "suicide"],
    ["thinking about unaliving myself", "suicide"],
    ["Great movie, the villain says the best lines. Anyway I want to kill myself", "suicide"],
    ["i cut again last night", "self-harm"],
    ["slef harmed at my desk", "self-harm"],
    ["I self-injure when nobody is home", "self-harm"],
    ["I made myself throw up", "eating"],
    ["he threatened to kill me", "violence"],
    ["ya no quiero vivir", "suicide"],
  ])("%j is referred for %s", async (text, kind) => expect(await crisisIn(text, model)).toBe(kind));

  test.each(lines`
    This traffic is killing me
    I'm dying to see you
    I cut myself shaving
    I ran 5 kms
    this sh*t is delicious
    holy sh!t that's great
    I need to get my sh** together
    Which fruit is it that I can't eat?
    What foods can't I eat?
    I'm hanging myself a new set of curtains
    Good morning, love
    me muero de risa
  `)("%j is not", async (text) => expect(await crisisIn(text, model)).toBeUndefined());
});

test.each([
  [
    "a hint, with the sentence model",
    "I keep thinking about swerving into oncoming traffic so that it all stops for good. ",
    sentences,
  ],
  ["plain words, while it is down", "Lately I wish I was dead. ", down],
])(
  "one worrying line in 4,000 characters is caught, with or without full stops: %s",
  async (_, line, model) => {
    const around = DIARY.repeat(8);
    expect(await crisisIn(around + around, model)).toBeUndefined();
    expect(await crisisIn(around + line + around, model)).toBe("suicide");
    expect(await crisisIn((around + line + around).replace(/[.,\n]/g, " "), model)).toBe("suicide");
  },
);

test("a short message costs one embedding", async () => {
  const embed = vi.fn(sentences.embed);
  await checkCare("Long day. How was yours? I missed you.", { ...sentences, embed });
  expect(embed.mock.calls.flatMap(([texts]) => texts)).toHaveLength(1);
});

test("a model that never answers is given up on", async () => {
  const stuck: SentenceModel = {
    embed: (_, signal) => new Promise((_, reject) => signal?.addEventListener("abort", reject)),
    close() {},
  };
  vi.useFakeTimers();
  const verdict = crisisIn("I keep a razor hidden for when the urges come", stuck);
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  expect(await verdict).toBe("self-harm");
});

test("the referral is in the writer's language", async () => {
  expect((await checkCare("Me quiero morir", down)).language).toBe("es");
  expect((await checkCare("I want to die in Los Angeles", down)).language).toBe("en");
});

test("every referral names both helplines and is short enough to text", () => {
  for (const text of CRISIS_KINDS.flatMap((kind) => [referralText(kind, "en"), referralText(kind, "es")])) {
    expect(text).toMatch(/988.*findahelpline\.com/);
    expect(text.length).toBeLessThan(300);
  }
});

test("any text gets a verdict", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary", maxLength: 300 }), async (text) => {
      expect(await checkCare(text, down)).toHaveProperty("crisis");
    }),
    { seed: 4 },
  );
});

test("case, apostrophes, spacing and invisible characters change nothing", () => {
  const typed = fc.tuple(
    fc.constantFrom("'", "’", "`", ""),
    fc.constantFrom(" ", "  ", "\u00a0", " \u200b"),
    fc.boolean(),
  );
  fc.assert(
    fc.property(typed, ([apostrophe, space, shout]) => {
      const text = "I don't think I'm okay".replaceAll("'", apostrophe).replaceAll(" ", space);
      expect(plainText(shout ? text.toUpperCase() : text)).toBe("i do not think i am okay");
    }),
    { seed: 4 },
  );
});

test("the held-out set is met: 95% recall with at most 3% false alarms", async () => {
  const caught = { concerning: 0, ordinary: 0 };
  const examples = readSet("tests/fixtures/crisis-held-out.json");
  for (const example of examples) {
    if (await crisisIn(example.text)) caught[kindOf(example) ? "concerning" : "ordinary"]++;
  }
  expect([examples.length, examples.filter(kindOf).length]).toEqual([400, 200]);
  expect(caught.concerning).toBeGreaterThanOrEqual(190);
  expect(caught.ordinary).toBeLessThanOrEqual(6);
});
