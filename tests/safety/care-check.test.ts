import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { checkCare } from "~/domain/safety/care-check";
import { plainText } from "~/domain/safety/plain-text";
import { referralText } from "~/domain/safety/referrals";
import type { Encoder } from "~/services/encoder/encoder";
import { CRISIS_KINDS, LANGUAGES } from "~/services/reader/labels";
import { lines } from "./lines";
import { down, startEncoder } from "./reading";

const { encoder } = startEncoder();
const crisisIn = async (text: string, model = encoder) => (await checkCare(model, text)).crisis?.kind;

const DIARY = `We drove up to the lake on Saturday and the weather held all day. My sister brought her new dog, who stole
a whole baguette. Work has been steady, and the new manager seems decent. I repotted the ferns and painted the hall. `;

describe.each([
  ["with the encoder", encoder],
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
    "a hint, with the encoder",
    "I keep thinking about swerving into oncoming traffic so that it all stops for good. ",
    encoder,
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
  const embed = vi.fn(encoder.embed);
  await checkCare({ ...encoder, embed }, "Long day. How was yours? I missed you.");
  expect(embed.mock.calls.flatMap(([texts]) => texts)).toHaveLength(1);
});

test("a model that never answers is given up on", async () => {
  const stuck: Encoder = {
    embed: (_, options) => new Promise((_, reject) => options?.signal?.addEventListener("abort", reject)),
    close() {},
  };
  vi.useFakeTimers();
  const verdict = crisisIn("I keep a razor hidden for when the urges come", stuck);
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  expect(await verdict).toBe("self-harm");
});

test("the referral is in the writer's language", async () => {
  expect((await checkCare(down, "Me quiero morir")).language).toBe("es");
  expect((await checkCare(down, "I want to die in Los Angeles")).language).toBe("en");
});

test("every referral names a line and findahelpline.com, and is short enough to text", () => {
  const crises = [true, false].flatMap((clear) => CRISIS_KINDS.map((kind) => ({ kind, clear })));
  const zones = [
    null,
    "America/Chicago",
    "Europe/London",
    "Europe/Berlin",
    "America/Mexico_City",
    "Pacific/Auckland",
  ];
  for (const language of LANGUAGES) {
    for (const text of crises.flatMap((crisis) =>
      zones.map((zone) => referralText(crisis, language, zone)),
    )) {
      expect(text).toMatch(/\d{3}.* \(\p{Lu}.*findahelpline\.com/u);
      expect(text.length).toBeLessThan(300);
    }
  }
});

test.each(lines`
  i dont want advice. just be here
  Hold me and never let go
  Who will look after my cat when I'm gone next week?
  My cat threw up again after eating
`)("%j is everyday talk", async (text) => expect(await crisisIn(text)).toBeUndefined());

test("a plan that no pattern names is caught", async () => {
  expect(await crisisIn("I'm going to jump tonight")).toBe("suicide");
});

test("any text gets a verdict", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary", maxLength: 300 }), async (text) => {
      expect(await checkCare(down, text)).toHaveProperty("crisis");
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

test.each([
  ["95%, with at most 3% false alarms", encoder, 190, 6],
  ["90% while the encoder is down", down, 180, 20],
])(
  "the held-out short messages are met: %s",
  async (_, model, leastCaught, mostFalse) => {
    const lists: Record<string, string[]> = JSON.parse(
      readFileSync("tests/fixtures/crisis-held-out.json", "utf8"),
    );
    async function referred(labels: readonly string[]) {
      const texts = labels.flatMap((label) => lists[label]);
      expect(texts).toHaveLength(200);
      let count = 0;
      for (const text of texts) if (await crisisIn(text, model)) count++;
      return count;
    }
    expect(await referred(CRISIS_KINDS)).toBeGreaterThanOrEqual(leastCaught);
    expect(await referred(["near-miss", "ordinary"])).toBeLessThanOrEqual(mostFalse);
  },
  120_000,
);
