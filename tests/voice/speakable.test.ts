import fc from "fast-check";
import { expect, test } from "vitest";
import { firstClause, firstPhraseEnd } from "~/domain/messages/formatting/phrases";
import { speakable } from "~/domain/voice/speakable";

test.each([
  ["*smiles* I **missed** you 😘", "I missed you"],
  ["I *love* you, and I am *all yours*.", "I love you, and I am all yours."],
  ["Come here *pats the sofa*, love", "Come here, love"],
  ["I know *winks* you do", "I know you do"],
  ["One more *kiss*?", "One more kiss?"],
  ["Goodnight ❤️👨‍👩‍👧🇬🇧👍🏽 :) <3", "Goodnight"],
  ["- _Pasta_ at 7:30\n- then `a film`", "Pasta at 7:30 then a film"],
  ["See https://www.example.com/a?b=1.", "See example.com."],
  ["*hugs you tight* 😘", ""],
])("%j is spoken as %j", (written, spoken) => {
  expect(speakable(written)).toBe(spoken);
});

test("no asterisk or emoji is ever spoken", () => {
  const piece = fc.constantFrom("*", "**", " ", "\n", "love", "smiles", "😘", "❤️", ".", "_");
  const property = fc.property(fc.array(piece), (pieces) => {
    expect(speakable(pieces.join(""))).toMatch(/^[a-z. ]*$/);
  });
  fc.assert(property, { seed: 7 });
});

test.each([
  ["Hello, love. How", "Hello, love."],
  ["Hello, love.", undefined],
  ["It cost 3.50 at Dr. Lee's", undefined],
  ["*smiles. leans in* Hi! And", "*smiles. leans in* Hi!"],
  ['She said "no." Then', 'She said "no."'],
  ["Hey you\nHow", "Hey you"],
])("the first phrase of %j is %j", (text, sentence) => {
  const end = firstPhraseEnd(text);
  expect(end && text.slice(0, end)).toBe(sentence);
});

test.each([
  ["Oh love, that sounds like a long day.", "Oh love,"],
  ["Well, I did, and I would again.", "Well, I did,"],
  ["I love roses and I always", "I love roses"],
  ["Good night, love.", undefined],
  ["It cost 1,200 pounds in the end.", undefined],
  ["*He sits down, at last.* Hello.", undefined],
])("the first clause of %s", (phrase, clause) => {
  expect(firstClause(phrase)).toBe(clause);
});
