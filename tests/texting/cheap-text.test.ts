import fc from "fast-check";
import { expect, test } from "vitest";
import { cheapen, MOST_SEGMENTS, shorten } from "~/domain/texting/cheap-text";
import { segmentCount } from "~/domain/texting/segments";

const LINK = "https://dearly.example/chatbot";
const anyText = fc.string({ unit: "grapheme", minLength: 1, maxLength: 400, size: "max" });

test.each([
  ["a".repeat(160), 1],
  ["a".repeat(161), 2],
  ["a".repeat(305), 3],
  ["€".repeat(80), 1],
  ["€".repeat(81), 2],
  [`${"a".repeat(151)}€${"a".repeat(151)}`, 3],
  [`${"a".repeat(69)}’`, 1],
  [`${"a".repeat(69)}😘`, 2],
])("segments are counted as they are billed (%#)", (text, segments) =>
  expect(segmentCount(text)).toBe(segments),
);

test.each([
  ["I’ve missed you — how was “the big day”… 😘", `I've missed you - how was "the big day"... :*`],
  ["Good luck 👩🏽‍💻🇮🇹! See you, Zoë ❤️", "Good luck! See you, Zoe <3"],
  ["¿Qué tal el día, cariño?", "¿Qué tal el dia, cariño?"],
  ["Спокойной ночи 😘", "Спокойной ночи 😘"],
  ["🌹", "🌹"],
])("%s is sent as %s", (text, cheap) => expect(cheapen(text)).toBe(cheap));

test("a curly quote and an emoji no longer triple the price", () => {
  const text =
    "I’ve been thinking about your interview all morning, love. Whatever they say, you prepared so well. Tell me everything tonight? 😘 I’m proud.";
  expect([segmentCount(text), segmentCount(cheapen(text))]).toEqual([3, 1]);
});

test("a long text is cut after a sentence and links to the rest", () => {
  expect(shorten("That sounds like a long day. ".repeat(20), LINK)).toBe(
    `${"That sounds like a long day. ".repeat(9)}More: ${LINK}`,
  );
  expect(shorten("Short and sweet.", LINK)).toBe("Short and sweet.");
});

test("any text fits two segments, and no character is cut in half", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const sent = shorten(cheapen(text), LINK);
      expect(segmentCount(sent)).toBeLessThanOrEqual(MOST_SEGMENTS);
      expect(sent).not.toMatch(/\p{Surrogate}/u);
    }),
    { seed: 8, numRuns: 60 },
  );
});
