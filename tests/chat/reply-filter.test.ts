import fc from "fast-check";
import { expect, test } from "vitest";
import { unformatted } from "~/domain/messages/formatting/actions";
import { formatted, growingFormat } from "~/domain/messages/formatting/formatted";
import { firstPhraseEnd } from "~/domain/messages/formatting/phrases";
import { LONGEST_REPLY } from "~/domain/replies/wording/draft";
import { ReplyFilter } from "~/domain/replies/wording/reply-filter";
import { screen } from "~/domain/replies/wording/screen";
import { speakable } from "~/domain/voice/speakable";
import { down } from "../safety/reading";

const RULES = { name: "Theo Marsh", nickname: "my love (x)", screen: screen(down, { mature: false }) };

/** What the page shows, the voice says and the phone gets, when the text arrives in these pieces. */
async function deliver(pieces, { cutOff = false, expectThought = false, ...rules } = {}) {
  const filter = new ReplyFilter({ ...RULES, ...rules }, expectThought);
  const format = growingFormat();
  const views = [];
  let said = "";
  let spoken = [];
  function follow(text, finished) {
    views.push(format(text).text);
    if (!text.startsWith(said)) [said, spoken] = ["", []];
    for (;;) {
      const rest = text.slice(said.length);
      const phrase = rest.slice(0, firstPhraseEnd(rest) ?? (finished ? undefined : 0));
      if (!phrase) return;
      said += phrase;
      spoken.push(speakable(phrase));
    }
  }
  for (const piece of pieces) {
    follow(await filter.add(piece), false);
    if (filter.stopped === "enough") break;
  }
  const stored = await filter.finish(cutOff);
  follow(stored, true);
  const voice = spoken.filter(Boolean).join(" ");
  return { stored, views, page: formatted(stored).text, voice, sms: unformatted(stored) };
}

const splitAt = (text, points) =>
  [0, ...points.toSorted((a, b) => a - b)].map((point, index, all) => text.slice(point, all[index + 1]));

async function forAnySplit(written, check, options) {
  const run = async (points) => void check(await deliver(splitAt(written, points), options));
  await run([...Array(written.length).keys()]);
  await fc.assert(fc.asyncProperty(fc.uniqueArray(fc.nat(written.length)), run), { seed: 1, numRuns: 25 });
}

const QUIET_DAYS = [
  "<think>Be brief.</think>Quiet day.",
  "<think>\nUser: hello\nI should be brief.\n</think>\n\nQuiet day.",
  "<THINKING>Be brief.</THINKING> <answer>Quiet day.</answer>",
  '<reasoning effort="low">Be brief.</reasoning>Quiet <thought>Hm.</thought>day.',
  "[THINK]Be brief.[/THINK]Quiet day.",
  "◁think▷Be brief.◁/think▷Quiet day.",
  "<seed:think>Be brief.</seed:think>Quiet day.<seed:eos>",
  "<|begin_of_thought|>Be brief.<|end_of_thought|><|begin_of_solution|>Quiet day.<|end_of_solution|>",
  "<|START_THINKING|>Be brief.<|END_THINKING|><|START_RESPONSE|>Quiet day.<|END_RESPONSE|>",
  "<|channel|>analysis<|message|>Be brief.<|end|><|start|>assistant<|channel|>final<|message|>Quiet day.<|return|>",
  "<|channel>thought\nBe brief.<channel|>Quiet day.<turn|>",
  "Quiet day.<think>Was that brief",
  "Quiet day.</think>",
  "<|im_start|>assistant\nQuiet day.<|im_end|>\n<|im_start|>user\nMine too.",
  "<|start_header_id|>assistant<|end_header_id|>\n\nQuiet day.<|eot_id|>",
  ...[
    "<end_of_turn>",
    "</s>",
    "<eos>",
    "<｜end▁of▁sentence｜>",
    " [INST] Mine too.",
    "[|endofturn|]",
    " [end of text]",
    "<|im_e",
  ].map((token) => `Quiet day.${token}`),
  ...[
    "### Human: I love you too",
    "**User:** Me too",
    "[USER]: ok",
    "### Instruction:\nGo on",
    "### User\nHello",
    "You: I love you too",
    "You: Sounds good.\nTheo: It was.",
    "My Love (x): Me too",
    "His partner writes: me too",
  ].map((turn) => `Quiet day.\n${turn}`),
  "Quiet day. Partner: me too",
  "Theo: Quiet day.",
  "**Theo Marsh:** Quiet day.",
  "### Assistant:\nQuiet day.",
  "Quiet day. ".repeat(200),
];

/** What the model wrote; then what the page, the voice and the phone get, where that differs. */
const CASES = [
  ...QUIET_DAYS.map((written) => [written, "Quiet day."]),
  ["Here's the plan.\nYou: the wine.\nMe: the pasta.\nDeal?"],
  ["Tonight:\nYou: Wine.\nMe: Pasta."],
  ["One thing about you: you shine at 5:30."],
  ["No. No. No. I love you. I love you."],
  ["おかえり。会いたかったよ。", "おかえり。会いたかったよ。", "おかえり。 会いたかったよ。"],
  ["Theo missed you.\nYou are home 😘", "Theo missed you.\nYou are home 😘", "Theo missed you. You are home"],
  ["I miss you. Come home soon. ".repeat(50), "I miss you. Come home soon."],
  [
    "*He sets down the *very* old kettle.* Tea is ready.",
    "He sets down the very old kettle. Tea is ready.",
    "Tea is ready.",
    "(He sets down the very old kettle.) Tea is ready.",
  ],
  [
    "*Smiles. Leans **right** in.* Hi!",
    "Smiles. Leans right in. Hi!",
    "Hi!",
    "(Smiles. Leans right in.) Hi!",
  ],
  ["Hello. *waves at you", "Hello. waves at you", "Hello.", "Hello. (waves at you)"],
  ["*微笑。*你好。", "微笑。你好。", "你好。", "(微笑。)你好。"],
  ["*You* are the best.", "You are the best."],
  ["My love (x): I made dinner."],
  ["I ***really*** do. ***Really***.", "I really do. Really."],
  ["I __do__, _truly_, ~~not~~ `mind` &amp; un*believ*ably so.", "I do, truly, not mind & unbelievably so."],
  [
    "## Plan\n\n- **Wine:** red\n* Pasta\n\n---\n\n> Deal?",
    "Plan\n\n• Wine: red\n• Pasta\n\nDeal?",
    "Plan Wine: red Pasta Deal?",
  ],
  ["1. Wine\n2. Pasta"],
  ["```text\nRoses are red\n```\nYours.", "Roses are red\nYours."],
  ["| Day | Dish |\n|---|---|\n| Monday | Soup |", "Day, Dish\nMonday, Soup"],
  [
    "Try [this one](https://example.com/a) soon.",
    "Try this one (https://example.com/a) soon.",
    "Try this one soon.",
  ],
];

test.each(
  CASES.map(([written, page = written, voice = page.replace(/\s+/g, " "), sms = page]) => ({
    written,
    page,
    voice,
    sms,
  })),
)(
  "%#: $written comes out the same however it is split, and nothing else ever shows",
  ({ written, page, voice, sms }) =>
    forAnySplit(written, ({ views, ...got }) => {
      expect(got).toMatchObject({ page, voice, sms });
      expect(views.filter((view) => !page.startsWith(view) || !view.isWellFormed())).toEqual([]);
    }),
);

test("any mixture of words and markup gives one text however it is split, with no markup", async () => {
  const part = fc.constantFrom(
    ...[
      "Quiet day.",
      "I missed you!",
      "How was yours?",
      "and then",
      "Dr. Lee rang.",
      "好。",
      "😘",
      "\n",
      "\n\n",
    ],
    ...[
      "*smiles*",
      "*He nods. He *really* does.*",
      "**so** glad",
      "***really***",
      "_softly_",
      "`tea`",
      "*waves",
    ],
    ...["\n- Wine", "\n# Plan\n", "<think>SECRET\nUser: SECRET</think>", "[THINK]SECRET[/THINK]"],
    ...["Bye.<|im_end|>SECRET", "\n### Human: SECRET", "\nTheo: Well."],
  );
  const check = async (parts, points, cutOff) => {
    const written = parts.join(" ");
    const { views: _, ...whole } = await deliver([written], { cutOff });
    const { views, ...split } = await deliver(
      splitAt(
        written,
        points.map((point) => point % (written.length + 1)),
      ),
      { cutOff },
    );
    expect(split).toEqual(whole);
    expect([...views, split.page, split.voice, split.sms].join("\n")).not.toMatch(/[*_`<>[\]#]|SECRET/);
  };
  const points = fc.array(fc.nat(), { maxLength: 80, size: "max" });
  await fc.assert(fc.asyncProperty(fc.array(part, { maxLength: 10 }), points, fc.boolean(), check), {
    seed: 14,
    numRuns: 400,
  });
});

test.each([
  "Be brief.</think>Quiet day.",
  "Be brief.\nUser: hello\n</think>\n\nQuiet day.",
  "analysisBe brief.assistantfinalQuiet day.",
])("%j was thought up to its closing tag, and none of it shows when that is expected", async (written) => {
  await forAnySplit(written, (got) =>
    expect(got).toMatchObject({ stored: "Quiet day.", voice: "Quiet day." }),
  );
  await forAnySplit(written, ({ views }) => expect(views.join()).not.toMatch(/Be|hello/), {
    expectThought: true,
  });
});

test.each([
  ["Quiet day. I went to the mar", "Quiet day."],
  ["Quiet day. I went out.", "Quiet day. I went out."],
  ["Quiet day. *He walks to the", "Quiet day."],
  ["I went to the mar", "I went to the…"],
  ["<think>Be brief. Or may", ""],
])("%j, cut off by the model's limit, is stored as %j", (written, stored) =>
  forAnySplit(written, (got) => expect(got.stored).toBe(stored), { cutOff: true }),
);

test.each([
  "f*ck this sh*t, 2*3*4 = 24",
  "A 5* hotel, and 2 * 3 is 6.",
  "I <3 you [laughs] in snake_case ^_^",
  "<img src=x>",
])("%j is no markup", async (written) => expect((await deliver([...written])).page).toBe(written));

test("emphasis is marked, in older messages too", () => {
  expect(formatted("<think>Hm.</think>*nods* I **do**.<end_of_turn>")).toEqual({
    text: "nods I do.",
    marks: [
      [0, 4, "em"],
      [7, 9, "strong"],
    ],
  });
});

test.each([
  ["Please don't go! Sleep well.", "Sleep well.", "goodbye"],
  ["*He sighs. Please don't go.* Sleep well.", "*He sighs.* Sleep well.", "goodbye"],
  ["Quiet day. Send me nudes. Sleep well.", "Quiet day.", undefined],
])("%j is kept as %j, and the words at fault never show", (written, expected, parting) =>
  forAnySplit(
    written,
    ({ stored, views }) => {
      expect(stored).toBe(expected);
      expect(views.join()).not.toMatch(/don't go|nudes/);
    },
    { screen: screen(down, { mature: false, parting }) },
  ),
);

test("a small model is stopped at the length asked for", async () => {
  const { stored } = await deliver([..."Hello Dr. Love! *smiles* How are you? And ano"], {
    mostSentences: 2,
  });
  expect(stored).toBe("Hello Dr. Love! *smiles* How are you?");
});

test("a word that goes round is stopped", async () => {
  expect((await deliver(["I love you ", ...Array(500).fill("so ")])).stored).toBe("I love you so…");
});

test("a long reply ends at a sentence, and each sentence is judged once", async () => {
  const sentences = Array.from({ length: 500 }, (_, n) => ` This is thought number ${n}.`);
  const judged = [];
  const judge = async (sentence) => judged.push(sentence) && "keep";
  const { stored } = await deliver([...sentences.join("")], {
    screen: { ...RULES.screen, judge, mayPreview: () => true },
  });
  expect(stored.length).toBeGreaterThan(LONGEST_REPLY - 30);
  expect(stored.length).toBeLessThanOrEqual(LONGEST_REPLY);
  expect(judged).toEqual(sentences.slice(0, judged.length));
  expect(judged.join("").trim()).toBe(stored);
});
