import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startChatSandbox } from "~/sandbox/chat";
import { dearly } from "../operations/support/dearly";
import { folderForTest } from "../operations/support/scratch";
import { MODELS_DIR } from "../support/models";

const turn = (id, sender, text) => ({
  id,
  sender,
  name: sender === "user" ? "Jo" : "Tom",
  text,
  at: `2025-03-01T19:3${id}:00Z`,
});

test("each question goes through the reply path on its own, a day after the last turn", async () => {
  const chat = await startChatSandbox();
  onTestFinished(chat.close);
  chat.answerWith(() => ["Of course, **my love**.", "Good evening."][chat.requests.length - 1]);
  const file = join(folderForTest(), "file.json");
  const conversation = {
    profile: { occupation: "Lighthouse keeper" },
    turns: [turn(1, "user", "I own a red kayak"), turn(2, "husband", "Splendid.")],
    questions: [
      { text: "What boat do I have?", evidence: [1] },
      { text: "Hello there", evidence: [] },
    ],
  };
  writeFileSync(file, JSON.stringify([conversation]));
  const DATA_DIR = join(folderForTest(), "untouched");

  const { code, output } = await dearly({ ...chat.env, MODELS_DIR, DATA_DIR }, "companion-eval", file);
  expect(code, output).toBe(0);
  const { replies, prompts, quotes } = JSON.parse(output.trim().split("\n").at(-1));
  expect(replies).toEqual(["Of course, my love.", "Good evening."]);
  expect(quotes).toEqual([["I own a red kayak", "Splendid."], []]);
  expect(prompts[0]).toMatch(/Lighthouse keeper.*red kayak.*Sunday 2 March 2025.*What boat/s);
  expect(prompts[1]).not.toMatch(/What boat|Of course/);
});

test("a file that cannot be used is refused with the place and the cause", async () => {
  const file = join(folderForTest(), "file.json");
  writeFileSync(
    file,
    JSON.stringify([
      { profile: { tone: "grumpy" }, turns: [turn(1, "user", "Hi")], questions: [{ text: "Hm?" }] },
    ]),
  );
  expect(await dearly({}, "companion-eval", file)).toMatchObject({
    code: 1,
    output: expect.stringContaining("[0].profile.tone"),
  });
});
