import fc from "fast-check";
import { expect, test } from "vitest";
import { certaintyOf, wishIn, wishText } from "~/domain/albums/wish";
import { subjectProblem } from "~/domain/safety/subject-rules";
import { oneLine } from "~/domain/text";

test.each([
  ["Send me a selfie", ""],
  ["send a pic pls 😍", ""],
  ["Hey babe, can you send me a picture of you at the beach?", "at the beach"],
  ["I miss you. Could I see a photo of yourself cooking, please? My day was long.", "cooking"],
  ["I’d love  a cozy selfie", "cozy"],
  ["SHOW ME ANOTHER PICTURE OF YOU IN A SUIT", "IN A SUIT"],
  ["I wanna see a pic of u on the boat", "on the boat"],
])("%j asks for a picture", (text, description) => {
  expect([certaintyOf(text, 1), wishIn(text).description]).toEqual(["certain", description]);
});

test.each([
  "I'll send you a picture tomorrow",
  "Don't send me a selfie",
  "Should I send a photo?",
  "Send me a picture of a cat",
  "Send me a picture of your boat",
  "Can you send me a selfie later?",
  "Take a picture, it lasts longer",
  "I want a picture frame for the hall",
  "I want a selfie stick",
  "I would love a picnic",
  "I would love a picture of you to hang on my wall one day",
  "Give me a clear picture",
  "My sister asked me to send a selfie",
])("%j is never charged for, however sure the reader is", (text) => {
  expect(certaintyOf(text, 1)).toBe("possible");
});

test("whatever the form is given is read back whole", () => {
  const readBack = fc.property(fc.string({ unit: "grapheme", maxLength: 80 }).map(oneLine), (description) => {
    expect(wishIn(wishText(description)).description).toBe(description);
  });
  fc.assert(readBack, { seed: 5 });
});

test.each([
  "as a teenager",
  "when you were 15",
  "looking younger",
  "in a school uniform",
  "playing with the kids",
  "as a 12 year old",
  "with Taylor Swift",
  "with my coworker naked",
])("a picture of him %s is not made", (description) => {
  expect(subjectProblem(description)).toContain("never a child");
});

test.each(["making pancakes", "in New York at night", "with 12 roses", "holding a puppy, baby"])(
  "a picture of him %s is fine",
  (description) => expect(subjectProblem(description)).toBeUndefined(),
);
