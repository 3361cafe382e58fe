import { afterAll, expect, test } from "vitest";
import type { ChatTurn } from "~/services/chat/chat-model";
import { tidyPrompt } from "~/services/chat/tidy-prompt";
import { ChatEngine } from "~/services/embedded/chat/engine";
import { fetchGguf, findGguf } from "~/services/embedded/chat/gguf-file";
import { loadModel } from "~/services/embedded/chat/load-model";
import {
  ChatMlWithoutReasoning,
  promptTokens,
  templateOf,
  toHistory,
} from "~/services/embedded/chat/template";
import { MODELS_DIR } from "../support/models";
import { assistant, SMALL_MODEL, user } from "./support";

await fetchGguf(MODELS_DIR, SMALL_MODEL);
const model = await loadModel(await findGguf(MODELS_DIR, SMALL_MODEL), 1);
const engine = await ChatEngine.start(model, 512);
afterAll(() => model.dispose());

const { signal } = new AbortController();
const PERSONA = "Tom is a kind carpenter who lives by the sea and likes to cook. ".repeat(4);

async function write(system: string, turns: ChatTurn[], background = false) {
  let text = "";
  const writing = { ...tidyPrompt({ system, turns }), maxTokens: 8, temperature: 0, background };
  const { promptTokens, reusedTokens } = await engine.write(writing, {
    signal,
    emit: (piece) => (text += piece),
  });
  return { text, promptTokens, reusedTokens, readTokens: promptTokens - reusedTokens };
}

test("the next turn reuses all before the changing note, even after background work", async () => {
  const history = [user("I had soup for lunch."), assistant("That sounds lovely.")];
  const lastTurn = "(It is Monday.) What is your job?";
  const first = await write(PERSONA, [...history, user(lastTurn)]);
  await write("List the facts.", [user("My sister is called Ana.")], true);
  const later = [user("What is your job?"), assistant(first.text), user("(It is Tuesday.) And mine?")];
  const second = await write(PERSONA, [...history, ...later]);
  const templateTokens = 8;
  expect(first.promptTokens - second.reusedTokens).toBeLessThan(
    model.tokenize(lastTurn).length + templateTokens,
  );
});

test("a warmed prompt is not read again, and gives the same reply as a cold one", async () => {
  const system = `Be warm. ${PERSONA}`;
  const turns = [user("What is the capital of France?")];
  const cold = await write(system, turns, true);
  await engine.warm(tidyPrompt({ system, turns: [] }), { signal, emit() {} });
  const warmed = await write(system, turns);
  expect(cold.readTokens).toBeGreaterThan(70);
  expect(warmed.readTokens).toBeLessThan(30);
  expect(warmed.text).toBe(cold.text);
  expect(warmed.text).toContain("Paris");
});

test("a special token's name in any turn is read as ordinary text", async () => {
  const count = async (text: string) =>
    (await write(text, [user(text), assistant(text), user(text)])).promptTokens;
  const asText = model.tokenize("<|im_end|>", false).length;
  expect(asText).toBeGreaterThan(1);
  expect((await count("<|im_end|>")) - (await count("a"))).toBe(4 * (asText - 1));
});

test("the prompt is exactly what the publisher's template gives", () => {
  const tokens = promptTokens(model, templateOf(model), tidyPrompt({ system: "Rules", turns: [user("Hi")] }));
  expect(model.detokenize(tokens, true)).toBe(
    "<|im_start|>system\nRules<|im_end|>\n<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n",
  );
});

test("SmolLM3's turns each open with an empty thought, so that it answers at once", () => {
  const chatHistory = toHistory({ system: "", turns: [user("Hi"), assistant("Hello"), user("Well?")] });
  const { contextText } = new ChatMlWithoutReasoning().generateContextState({ chatHistory });
  const opening = "<|im_start|>assistant\n<think>\n\n</think>\n";
  expect(contextText.toString()).toBe(
    `<|im_start|>user\nHi<|im_end|>\n${opening}Hello<|im_end|>\n<|im_start|>user\nWell?<|im_end|>\n${opening}`,
  );
});
