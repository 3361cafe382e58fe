import fc from "fast-check";
import { DateTime } from "luxon";
import { describe, expect, test } from "vitest";
import { entryFor, type Speaker } from "~/domain/memory/recall/entry";
import { readQuery } from "~/domain/memory/recall/query";
import { rank } from "~/domain/memory/recall/rank";
import { Scan } from "~/domain/memory/recall/scan";
import { compact } from "~/services/sentences/compact-vectors";
import { ENCODER_DIMENSIONS } from "~/services/sentences/encoder";

interface Turn {
  text?: string;
  sender?: Speaker;
  at?: string;
  /** A vector for each passage. */
  passages?: number[][];
  stored?: Uint8Array;
}

const PLAIN = "plain filler";
const LATER = "2025-03-20T12:00Z";

/** Repeats four parts over every dimension, since a real vector is spread over them all. */
function unit(parts: number[]): Float32Array {
  const spread = Float32Array.from({ length: ENCODER_DIMENSIONS }, (_, at) => parts[at % 4] ?? 0);
  const length = Math.hypot(...spread);
  return spread.map((part) => part / length);
}

async function ranked(
  turns: Turn[],
  text: string,
  { vector = [] as number[], limit = 1000, pageSize = 1000 } = {},
) {
  const now = DateTime.fromISO("2025-12-01T12:00", { zone: "utc" });
  const query = readQuery(text, {
    names: { user: "Priya", husband: "Daniel" },
    now,
    since: new Date("2024-01-01"),
  });
  const scan = new Scan(query.stems);
  const rows = turns.map(
    ({ text = PLAIN, sender = "user", at = "2025-03-10T12:00Z", passages, stored }, id) => ({
      entry: entryFor({ id, sender, content: text, createdAt: new Date(at) }),
      vector: stored ?? (passages ? compact(passages.map(unit)) : new Uint8Array()),
    }),
  );
  for (let start = 0; start < rows.length; start += pageSize) {
    const page = rows.slice(start, start + pageSize);
    scan.add({
      entries: Buffer.concat(page.map((row) => row.entry)),
      vectors: page.map((row) => row.vector),
    });
  }
  scan.compareWith(vector.length > 0 ? unit(vector) : undefined);
  return rank(scan.turns, query, limit);
}

/** Each turn's score, less what any two-word turn gets for its length. */
async function scores(...args: Parameters<typeof ranked>): Promise<number[]> {
  const best = await ranked(...args);
  return best.toSorted((one, other) => one.id - other.id).map(({ score }) => score - 0.4 * Math.log(3));
}

/** What the query adds to each turn. */
async function gains(...[turns, text, options]: Parameters<typeof ranked>): Promise<number[]> {
  const without = await scores(turns, "");
  return (await scores(turns, text, options)).map((score, at) => score - (without[at] ?? 0));
}

const about = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 2));
const apart = (texts: string[]) => texts.map((text, day) => ({ text, at: `2025-03-1${day}T12:00Z` }));

describe("words", () => {
  test("the best turn scores 1, and 0.8 more for its sitting", async () => {
    expect(await gains(apart(["red kayak", PLAIN]), "kayak")).toEqual(about([1.8, 0]));
  });

  test.each([
    ["painting", "painted fences"],
    ["buy", "bought fences"],
    ["CAFE", "nice café"],
    ["mum’s", "mother called"],
    ["寿司", "我爱寿司"],
  ])("%s finds %s", async (query, text) => {
    expect(await gains(apart([text, PLAIN]), query)).toEqual(about([1.8, 0]));
  });

  test("stop words, the speakers' names and ways of asking are dropped", async () => {
    const turns = apart(["what about", "Priya Daniel", "remember this"]);
    expect(await gains(turns, "Do you remember what Priya and Daniel were about")).toEqual([0, 0, 0]);
  });

  test("another language's stop words are dropped from a question in it, and only then", async () => {
    const turns = apart(["mis gatos", "son altos"]);
    expect(await gains(turns, "¿Cuáles son los gatos?")).toEqual(about([1.8, 0]));
    expect(await gains(turns, "Where is the son?")).toEqual(about([0, 1.8]));
  });

  test("a rare word counts for more, a repeat for less than double, and a long turn for less", async () => {
    const [rare = 0, common = 0] = await gains(
      apart(["red kayak", "red lake", "blue lake", "cold lake"]),
      "kayak lake",
    );
    expect(common / rare).toBeCloseTo(Math.log(1 + 1.5 / 3.5) / Math.log(1 + 3.5 / 1.5));
    expect(await gains(apart(["kayak kayak", "red kayak"]), "kayak")).toEqual(
      about([1.8, (1.8 * 3.2) / 4.4]),
    );
    expect(await gains(apart(["kayak", "a red kayak"]), "kayak")).toEqual(about([1.8, (1.8 * 1.75) / 2.65]));
  });
});

describe("neighbours and sittings", () => {
  const around = (text: string) => [{}, {}, { text }, {}, {}, {}];

  test("a turn gains 0.2 of the next one's match and 0.4 of the match two before", async () => {
    expect(await gains(around("red kayak"), "kayak")).toEqual(about([0.8, 1, 1.8, 0.8, 1.2, 0.8]));
  });

  test("an answer gains half of its question's match", async () => {
    expect(await gains(around("red kayak?"), "kayak")).toEqual(about([0.8, 1, 1.8, 1.3, 1.2, 0.8]));
  });

  test("nothing crosses a gap of three hours, and a shorter one is no gap", async () => {
    const resumed = (at: string) => [{ text: "red kayak?" }, { at }, { at }];
    expect(await gains(resumed("2025-03-10T15:00Z"), "kayak")).toEqual(about([1.8, 0, 0]));
    expect(await gains(resumed("2025-03-10T14:59Z"), "kayak")).toEqual(about([1.8, 1.3, 1.2]));
    expect(await gains([{}, { text: "red kayak", at: LATER }], "kayak")).toEqual(about([0, 1.8]));
  });

  test("a sitting that holds both words in different turns beats one that holds one", async () => {
    const second = ["red kayak", PLAIN, PLAIN].map((text) => ({ text, at: LATER }));
    const [both = 0, , , one = 0] = await gains(
      [{ text: "red kayak" }, {}, { text: "cold lake" }, ...second],
      "kayak lake",
    );
    expect(both).toBeGreaterThan(one + 0.5);
  });
});

describe("meaning", () => {
  const east = [1, 1, 1, 1];
  const north = [1, 1, -1, -1];
  const west = [-1, -1, -1, -1];
  const opposites = [{ passages: [east] }, { passages: [west], at: LATER }];
  const firstFor = async (turns: Turn[], text: string) => (await ranked(turns, text, { vector: east }))[0];

  test("is a z-score, worth more when the question does not name its subject", async () => {
    const gap = async (text: string) => {
      const [one = 0, other = 0] = await scores(opposites, text, { vector: east });
      return one - other;
    };
    expect([await gap("Priya's"), await gap("")]).toEqual(about([0.72, 1.2]));
  });

  test("a turn is as close as its closest passage", async () => {
    const turns = [{ passages: [[1, 1, 1, -1]] }, { passages: [west, east, north], at: LATER }];
    expect(await firstFor(turns, "")).toMatchObject({ id: 1, passage: 1 });
  });

  test("beats a word shared by chance, but not most of the question's words, its subject or its date", async () => {
    const turns = apart([PLAIN, "red kayak", PLAIN]).map((turn, at) => ({
      ...turn,
      passages: [at ? north : east],
    }));
    const questions = [
      "kayak storm harbour",
      "red kayak",
      "Priya's kayak storm harbour",
      "kayak storm harbour in March",
    ];
    const firsts = await Promise.all(questions.map((text) => firstFor(turns, text)));
    expect(firsts.map((first) => first?.id)).toEqual([0, 1, 1, 1]);
  });

  test("words lead while most turns have no vectors", async () => {
    const turns = [...opposites, ...apart([PLAIN, PLAIN, PLAIN, PLAIN, PLAIN, "red kayak"])];
    expect(await firstFor(turns, "kayak storm harbour")).toMatchObject({ id: 7, passage: undefined });
  });

  test("another version's vectors are never compared", async () => {
    const stored = compact([unit(east)]).with(0, 1);
    expect(await firstFor([{ stored }], "")).toMatchObject({ strength: 0, evidence: { similarity: 0 } });
  });

  test("reading page by page gives the scores of reading all at once", async () => {
    const turns = Array.from({ length: 900 }, (_, at) => ({
      passages: [[2, Math.sin(at), Math.cos(at * 1.7)]],
    }));
    const whole = await scores(turns, "", { vector: [1, 1, 0] });
    expect(await scores(turns, "", { vector: [1, 1, 0], pageSize: 300 })).toEqual(
      whole.map((score) => expect.closeTo(score, 1)),
    );
  });
});

describe("the turn itself", () => {
  test.each([
    ["Priya", [0.9, 0]],
    ["my", [0.9, 0]],
    ["Daniel's", [0, 0.9]],
    ["your", [0, 0.9]],
    ["Priya and Daniel", [0, 0]],
  ])("the one speaker asked about gains 0.9: %s", async (query, expected) => {
    expect(await gains([{}, { sender: "husband" }], query)).toEqual(about(expected));
  });

  test("the month named gains 1.3, in any year unless one is given", async () => {
    const turns = ["2024-03-31", "2025-02-28", "2025-03-01"].map((at) => ({ at }));
    expect(await gains(turns, "in March")).toEqual(about([1.3, 0, 1.3]));
    expect(await gains(turns, "in March 2025")).toEqual(about([0, 0, 1.3]));
  });

  test("the day named gains most, then from its eve to seven days after, then its month", async () => {
    const turns = ["08T23:59", "09T00:00", "10T12:00", "17T23:59", "18T00:00"].map((at) => ({
      at: `2025-03-${at}Z`,
    }));
    expect(await gains(turns, "on 10 March, 2025")).toEqual(about([1, 1.7, 2, 1.7, 1]));
  });

  test("the first two turns of a sitting gain 0.3", async () => {
    expect(await scores([{}, {}, {}, { at: LATER }], "")).toEqual(about([0.3, 0.3, 0, 0.3]));
  });

  test("length is worth 0.4 of its logarithm", async () => {
    expect(await scores([{ text: "one two three four five" }], "")).toEqual(about([0.3 + 0.4 * Math.log(2)]));
  });

  test("I, my, we and our gain 0.2", async () => {
    const turns = apart(["I’m here", "my turn", "we left", "our house", "ice myth"]);
    expect(await scores(turns, "")).toEqual(about([0.5, 0.5, 0.5, 0.5, 0.3]));
  });

  test("a time word gains 0.8, only when the query asks when", async () => {
    const turns = apart(["left yesterday", "last week", "ages ago", PLAIN]);
    expect(await gains(turns, "When was it?")).toEqual(about([0.8, 0.8, 0.8, 0]));
    expect(await gains(turns, "Where was it when it rained?")).toEqual([0, 0, 0, 0]);
  });
});

test("the best few are the head of the full order, with finite scores, whatever is said", async () => {
  const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("red kayak?", "my lake", "in May"));
  const turn = fc.record({
    text,
    sender: fc.constantFrom<Speaker>("user", "husband"),
    passages: fc.constantFrom(
      [[1, 0]],
      [
        [1, 2],
        [0, 1],
      ],
      undefined,
    ),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(turn, { maxLength: 25 }), text, async (turns, query) => {
      const all = await ranked(turns, query, { vector: [1, 1] });
      expect(all.filter(({ score }) => Number.isFinite(score))).toHaveLength(turns.length);
      expect(all).toEqual(all.toSorted((one, other) => other.score - one.score || other.id - one.id));
      expect(await ranked(turns, query, { vector: [1, 1], limit: 4 })).toEqual(all.slice(0, 4));
    }),
    { seed: 6, numRuns: 60 },
  );
});
