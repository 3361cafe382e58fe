import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { memoryEval } from "~/cli/commands/memory-eval";
import { parseConversations } from "~/domain/memory/evaluation/file";
import { scratchFolder } from "../support/app";

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function fileWith(content: unknown): string {
  const path = join(folder, "conversations.json");
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

async function run(...args: string[]) {
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  const warned = vi.spyOn(console, "error").mockImplementation(() => {});
  await memoryEval(args);
  return { ...JSON.parse(printed.mock.lastCall?.[0]), warnings: warned.mock.calls.join("\n") };
}

const turn = (id: string | number, text = "Hello", at = "2025-03-01T19:30:00Z") => ({
  id,
  sender: "user",
  name: "Jo",
  text,
  at,
});
const question = { text: "kayak", evidence: [1] };

test("the labelled conversations reach the target, and meaning adds to words", async () => {
  const full = await run("tests/fixtures/conversations.json");
  const words = await run("tests/fixtures/conversations.json", "--words-only");
  expect(full).toMatchObject({ conversations: 2, questions: 50, warnings: "" });
  expect(full.recallAt10).toBeGreaterThanOrEqual(0.867);
  expect(words.recallAt10).toBeLessThan(full.recallAt10);
});

test("the score is the mean share of each question's evidence, and only ten turns count", async () => {
  const turns = Array.from({ length: 20 }, (_, id) => turn(id, id === 1 ? "kayak" : `Hello ${id}`));
  const questions = [
    { text: "kayak", evidence: ["1", 1] },
    { text: "kayak", evidence: turns.map(({ id }) => id) },
    { text: "kayak", evidence: ["nowhere"] },
    { text: "kayak", evidence: [] },
  ];
  const result = await run(fileWith(`\uFEFF${JSON.stringify([{ turns, questions }])}`), "--words-only");
  expect(result).toMatchObject({ recallAt10: 0.5, answeredAt: { 3: 2 / 3 }, questions: 3 });
  expect(result.warnings).toMatch(/questions\[2\]: no turn is "nowhere".*\n.*questions\[3\] has no evidence/);
});

test.each(["Z", "-05:00", "+05:45"])("dates count in times that end with %s", async (offset) => {
  const turns = Array.from({ length: 30 }, (_, id) =>
    turn(id, "Hello", `2025-0${id === 1 ? 3 : 6}-02T19:30:00${offset}`),
  );
  turns.push(turn("plan", "My exam is tomorrow", `2025-06-03T19:30:00${offset}`));
  const questions = [{ text: "What happened in March?", evidence: [1] }];
  expect(await run(fileWith([{ turns, questions }]), "--words-only")).toMatchObject({ recallAt10: 1 });
});

test("a time with a space for its T, and a sender in capitals, read as clean ones do", () => {
  const read = (said) => parseConversations(JSON.stringify([{ turns: [said], questions: [question] }]));
  expect(read({ ...turn(1, "Hello", "2025-03-01 19:30:00Z"), sender: "User " })).toEqual(read(turn(1)));
});

test.each([
  ["{", /not JSON/],
  [{}, /expected a list of conversations/],
  [[], /at least one question/],
  [[{ turns: [], questions: [question] }], /\[0\]\.turns: expected at least one turn/],
  [
    [{ turns: [turn(1, "Hello", "last Tuesday")], questions: [question] }],
    /\[0\]\.turns\[0\]\.at: expected an ISO time/,
  ],
  [
    [{ turns: [{ ...turn(1), sender: "bot" }], questions: [question] }],
    /turns\[0\]\.sender: .*"user"\|"husband"/,
  ],
  [[{ turns: [turn(1), turn("1")], questions: [question] }], /turns\[1\]\.id: "1" is used twice/],
  [[{ turns: [turn(1)] }], /\[0\]\.questions/],
])("a bad file is refused, with the place: %j", async (content, message) => {
  await expect(run(fileWith(content))).rejects.toThrow(message);
});

test("a missing file or argument is named", async () => {
  await expect(run(join(folder, "absent.json"))).rejects.toThrow(/absent\.json[\s\S]*no such file/);
  await expect(run()).rejects.toThrow("Usage: dearly memory-eval FILE");
});
