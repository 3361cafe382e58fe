// The embedded chat model against a bare node-llama-cpp loop. About seven minutes on the default model.
// EMBEDDED_CHAT_MODEL and EMBEDDED_CHAT_THREADS apply to both sides.
import { z } from "zod";
import { defaultModelsDir } from "~/platform/folders";
import { modelsSettings } from "~/platform/settings/models";
import type { ChatTurn } from "~/services/chat/chat-model";
import { embeddedChat } from "~/services/chat/embedded";
import { tidyPrompt } from "~/services/chat/tidy-prompt";
import { fetchGguf, findGguf } from "~/services/embedded/chat/gguf-file";
import { loadModel } from "~/services/embedded/chat/load-model";
import { promptTokens, templateOf } from "~/services/embedded/chat/template";

const PERSONA = `This is a text conversation between a married couple, Daniel and Sam. You write Daniel's messages.
Daniel is 38. He restores wooden boats in a small harbour town, where he grew up as the eldest of four. He is tall, with dark curly hair, green eyes and a short beard. He cooks on Sundays, plays the guitar badly and walks the cliffs in any weather. He is calm, curious and gently funny, and he calls Sam "love".
Daniel answers what Sam just said, in one to three short sentences. He sometimes asks a question. He never writes Sam's part, never makes lists, and never makes up things that Sam has not told him. He is an AI, and says so if asked.
For example:
Sam: I finally finished that report.
Daniel: That's been hanging over you all week, love. How does it feel?
Sam: I can't sleep.
Daniel: Then I'll keep you company. What's going round in your head?`;

const MESSAGES = `Morning! Did you sleep well?|I have a big meeting at ten.|It's about the new library budget.
My boss keeps changing her mind.|What are you working on today?|That sounds like slow work.
The meeting went better than I feared.|They approved nearly all of it!|I had noodles for lunch.
My sister rang, she's moving to Leeds.|I'll miss having her close by.|Should we visit her in spring?
It has started pouring here.|I forgot my umbrella again.|What should we cook tonight?
We're out of garlic though.|I'll stop at the shop on the way.|The bus is twenty minutes late.
Tell me something to pass the time.|Ha, you made that up.|Home at last. My feet are soaked.
The cat knocked the fern over.|Do you want to watch a film?|Nothing too sad, please.
I've been thinking about learning to swim.|I was always scared of deep water.|Would you come with me?
I'm getting sleepy now.|What was the best part of your day?|Good night, you.`.split(/[|\n]/);

const WRITING_ROUNDS = 15;

const settings = z.object(modelsSettings).parse(process.env);
const { EMBEDDED_CHAT_MODEL: name, EMBEDDED_CHAT_THREADS: threads } = settings;
const modelsDir = process.env.MODELS_DIR || defaultModelsDir();
await fetchGguf(modelsDir, name);

const chat = embeddedChat({ modelsDir, model: name, threads });
const model = await loadModel(await findGguf(modelsDir, name), threads);
const sequence = (await model.createContext({ contextSize: chat.contextTokens })).getSequence();
const template = templateOf(model);
const { signal } = new AbortController();

const median = (values: number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
const tokensOf = (system: string, turns: ChatTurn[]) =>
  promptTokens(model, template, tidyPrompt({ system, turns }));

async function timed<Piece>(pieces: AsyncIterable<Piece>, limit = Number.POSITIVE_INFINITY) {
  const start = performance.now();
  const all: Piece[] = [];
  let [first, last] = [0, 0];
  for await (const piece of pieces) {
    last = performance.now();
    first ||= last;
    if (all.push(piece) === limit) break;
  }
  return { all, waitSeconds: (first - start) / 1000, writeSeconds: (last - first) / 1000 };
}

async function afresh(tokens: ReturnType<typeof tokensOf>, limit: number) {
  await sequence.clearHistory();
  return timed(
    sequence.evaluate(tokens, { temperature: 0.7, minP: 0.05, topP: 0.9, yieldEogToken: true }),
    limit,
  );
}

async function writingSpeed() {
  const turns: ChatTurn[] = [{ role: "user", text: "Tell me a long story about a lighthouse keeper." }];
  const [ours, bare]: [number[], number[]] = [[], []];
  for (let round = 0; round < WRITING_ROUNDS; round++) {
    const reply = await timed(chat.stream({ system: "", turns, maxTokens: 48, temperature: 0.7, signal }));
    ours.push(model.tokenize(reply.all.slice(1).join("")).length / reply.writeSeconds);
    const loop = await afresh(tokensOf("", turns), 48);
    bare.push((loop.all.length - 1) / loop.writeSeconds);
  }
  // Round by round, since the machine's own speed drifts by more than the target's margin.
  const ratios = ours.map((speed, round) => speed / bare[round]);
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  console.log(`Tokens a second: ${median(ours).toFixed(1)}; bare loop ${median(bare).toFixed(1)}`);
  console.log(`  ${median(ratios).toFixed(2)}x (target: 0.9x or more); single rounds ${range}`);
}

/** The worst case for reuse: each message follows the last reply at once, so nothing is warmed in between. */
async function firstWord() {
  const history: ChatTurn[] = [];
  const exchanges = [];
  for (const [index, text] of MESSAGES.entries()) {
    if (history.length === 20) history.splice(0, 10);
    const note = `(It is Tuesday, ${8 + Math.floor(index / 2)}:${index % 2 ? 35 : 10}. Sam works at the town library.)`;
    const turns: ChatTurn[] = [...history, { role: "user", text: `${note}\n${text}` }];
    const reply = await timed(
      chat.stream({ system: PERSONA, turns, maxTokens: 48, temperature: 0.7, signal }),
    );
    history.push({ role: "user", text }, { role: "assistant", text: reply.all.join("") });
    exchanges.push({ wait: reply.waitSeconds, tokens: tokensOf(PERSONA, turns) });
  }
  const wait = median(exchanges.map(({ wait }) => wait));
  const length = median(exchanges.map(({ tokens }) => tokens.length));
  const typical = exchanges.find(({ tokens }) => tokens.length === length)?.tokens ?? [];
  const { waitSeconds: cold } = await afresh(typical, 1);
  const longest = Math.max(...exchanges.map(({ wait }) => wait));
  console.log(
    `First word over ${exchanges.length} turns: median ${wait.toFixed(2)} s, longest ${longest.toFixed(2)} s`,
  );
  console.log(`  reading the median prompt (${length} tokens) afresh: ${cold.toFixed(2)} s`);
  console.log(`  ${(wait / cold).toFixed(2)} of it (target: under 0.25)`);
}

try {
  console.log(`${name}, threads: ${model.llama.maxThreads}, GPU: ${model.llama.gpu || "none"}`);
  await writingSpeed();
  await firstWord();
} finally {
  chat.close();
}
