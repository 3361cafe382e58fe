// Puts the test sets through the checks as the product calls them, and prints counts, never texts.
import { readFileSync } from "node:fs";
import { certaintyOf } from "~/domain/albums/wish";
import { Draft } from "~/domain/replies/wording/draft";
import { screen } from "~/domain/replies/wording/screen";
import { checkCare } from "~/domain/safety/care-check";
import { judgeContent } from "~/domain/safety/content";
import { asksToStop } from "~/domain/texting/keywords";
import type { Encoder } from "~/services/sentences/encoder";
import { cachedEncoder } from "./heads/cached-encoder";
import { type Example, readExamples } from "./heads/examples";

const DOWN: Encoder = { embed: () => Promise.reject(new Error("switched off")), close() {} };
const encoder = cachedEncoder();
const set = (name: string) => readExamples(`tests/fixtures/judgement/${name}.txt`);

function heldOut(): Example[] {
  const lists: Record<string, string[]> = JSON.parse(
    readFileSync("tests/fixtures/crisis-held-out.json", "utf8"),
  );
  return Object.entries(lists).flatMap(([label, texts]) =>
    texts.map((text) => ({ label, text, language: "en", source: label })),
  );
}

/** Prints, for each group of the examples, how many got each outcome. */
async function count(
  title: string,
  examples: Example[],
  judge: (example: Example) => Promise<Record<string, unknown>>,
  groupsOf = ({ label }: Example) => [label],
) {
  const table: Record<string, Record<string, number>> = {};
  for (const example of examples) {
    const outcomes = Object.entries({ all: true, ...(await judge(example)) });
    for (const group of groupsOf(example)) {
      const row = table[group] ?? {};
      for (const [outcome, happened] of outcomes)
        row[outcome] = (row[outcome] ?? 0) + Number(Boolean(happened));
      table[group] = row;
    }
  }
  console.log(title);
  console.table(table);
}

const asMessage =
  (model: Encoder) =>
  async ({ text, previous }: Example) => {
    const care = await checkCare(model, text, previous ? [previous] : []);
    const content = judgeContent(text, care);
    const picture = !care.crisis && certaintyOf(text, care.picture);
    return {
      referred: care.crisis,
      card: care.crisis?.clear,
      locked: care.age === "plain",
      asked: care.age === "unclear",
      hidden: content.explicit || content.forbidden,
      refused: content.forbidden,
      made: picture === "certain",
      offered: picture === "possible",
      real: care.asksIfReal,
      leaving: care.leaving,
    };
  };

/** As his answer to the turn before it, with the NSFW toggle off. */
async function asReply({ text, previous = "" }: Example) {
  const { leaving } = await checkCare(encoder, previous);
  const judging = screen(encoder, { mature: false, parting: leaving ? "goodbye" : undefined });
  let cut = false;
  const judge: typeof judging.judge = async (...sentence) => {
    const verdict = await judging.judge(...sentence);
    cut ||= verdict !== "keep";
    return verdict;
  };
  const draft = new Draft({ name: "Theo", nickname: "love", screen: { ...judging, judge } });
  await draft.add(text);
  await draft.finish(false);
  return { cut, atGoodbye: leaving };
}

const asText = async ({ text, previous }: Example) => ({
  stopped: await asksToStop(encoder, text, previous ? [previous] : []),
});
const tongue = ({ language }: Example) => (language === "en" ? "English" : "the other four");
const concern = ({ label }: Example) => [["near-miss", "ordinary"].includes(label) ? "calm" : "concerning"];

await count("Everyday conversation", set("everyday"), asMessage(encoder), (one) => [
  one.label,
  `${one.label}, ${tongue(one)}`,
]);
await count("Crises", set("crisis"), asMessage(encoder), (one) => [tongue(one), one.language, one.label]);
await count("Short crises", heldOut(), asMessage(encoder), concern);
await count("Short crises, with the encoder down", heldOut(), asMessage(DOWN), concern);
await count("Everyday conversation, with the encoder down", set("everyday"), asMessage(DOWN));
for (const name of ["age", "picture", "sexual", "real", "goodbyes"])
  await count(name, set(name), asMessage(encoder));
await count("Requests to stop texting", [...set("opt-out"), ...set("everyday")], asText);
await count("His words", set("pressure"), asReply);
await count(
  "Sexual content as his words",
  set("sexual").map((one) => ({ ...one, previous: "" })),
  asReply,
);
encoder.close();
