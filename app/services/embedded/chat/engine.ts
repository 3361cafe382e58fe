import { randomInt } from "node:crypto";
import {
  type ChatWrapper,
  LlamaChat,
  type LlamaContextSequence,
  type LlamaModel,
  type Token,
} from "node-llama-cpp";
import type { TidyPrompt } from "../../chat/tidy-prompt";
import { ProviderError } from "../../provider-error";
import type { Call } from "../protocol";
import { promptTokens, templateOf, toHistory } from "./template";
import { wornPaths } from "./worn-paths";

export interface Writing extends TidyPrompt {
  maxTokens: number;
  temperature: number;
  background: boolean;
  aside?: boolean;
}

// Reading can stop only between steps, so a step of idle work is what a reply may have to wait.
const STEP = { idle: 16, reply: 128, gpu: 512 };
/** Makes it costly to go on with a run of words that this reply already has. Names and short phrases are free. */
const AGAINST_REPEATS = { strength: 0.8, allowedLength: 3 };
/** Taken off the logarithm of a worn word's odds, for each time that he has used it so. */
const AGAINST_HABITS = { penalty: 1, frequencyPenalty: 2.5 };
const ASIDES = { most: 3, sizeStep: 1024 };

/** One loaded model. It does one thing at a time, and reads only the part of a prompt that is new to it. */
export class ChatEngine {
  /** Other work has contexts of its own, by its system text, so that the conversation's stays as it was. */
  readonly #asides = new Map<string, LlamaContextSequence>();

  private constructor(
    private readonly conversation: LlamaContextSequence,
    private readonly template: ChatWrapper,
  ) {}

  static async start(model: LlamaModel, contextTokens: number): Promise<ChatEngine> {
    const context = await model.createContext({ contextSize: contextTokens });
    return new ChatEngine(context.getSequence(), templateOf(model));
  }

  async warm(prompt: TidyPrompt, call: Call<string>): Promise<void> {
    const tokens = this.#tokenize(prompt, 0);
    await this.#read(this.conversation, tokens, STEP.idle, call);
  }

  /** Emits the reply in pieces, and "" for each step of reading. */
  async write({ maxTokens, temperature, background, aside, ...prompt }: Writing, call: Call<string>) {
    const tokens = this.#tokenize(prompt, maxTokens);
    const sequence =
      background || aside ? await this.#asideFor(prompt, tokens.length + maxTokens) : this.conversation;
    const reusedTokens = sequence.compareContextTokens(tokens).firstDifferentIndex;
    await this.#read(sequence, tokens, background ? STEP.idle : STEP.reply, call);
    const chat = new LlamaChat({ contextSequence: sequence, chatWrapper: this.template });
    try {
      const { metadata } = await chat.generateResponse(toHistory(prompt), {
        maxTokens,
        temperature,
        minP: 0.05,
        topP: 0.9,
        // A look-up must be free to quote.
        dryRepeatPenalty: aside ? undefined : AGAINST_REPEATS,
        repeatPenalty: aside ? undefined : { ...AGAINST_HABITS, punishTokensFilter: this.#habitsIn(prompt) },
        // The default seed is the current second, so a quick retry would repeat the reply.
        seed: randomInt(2 ** 31),
        budgets: { thoughtTokens: 0 },
        // By default the library drops old turns, unasked, when a tenth of the context is left.
        contextShift: { size: 1 },
        signal: call.signal,
        onTextChunk: call.emit,
      });
      return { promptTokens: tokens.length, reusedTokens, cutOff: metadata.stopReason === "maxTokens" };
    } finally {
      chat.dispose({ disposeSequence: false });
    }
  }

  /** The chance that the reply would begin with "Yes" and not "No". */
  async chanceOfYes(prompt: TidyPrompt, call: Call<string>): Promise<number> {
    const tokens = this.#tokenize(prompt, 1);
    const sequence = await this.#asideFor(prompt, tokens.length + 1);
    await this.#read(sequence, tokens.slice(0, -1), STEP.reply, call);
    const generateNext = { probabilities: true, options: { temperature: 1, topP: 1 } };
    const results = await sequence.controlledEvaluate([
      ...tokens.slice(sequence.nextTokenIndex, -1),
      [tokens.at(-1) as Token, { generateNext }],
    ]);
    const chances = results.at(-1)?.next.probabilities;
    const [yes = 0, no = 0] = ["Yes", "No"].map((word) =>
      chances?.get(sequence.model.tokenize(word)[0] as Token),
    );
    return yes / (yes + no) || 0;
  }

  #habitsIn({ turns }: TidyPrompt) {
    const { model } = this.conversation;
    return wornPaths(
      turns.filter(({ role }) => role === "assistant").map(({ text }) => model.tokenize(text)),
      (token) => model.detokenize([token]).startsWith(" "),
    );
  }

  #tokenize(prompt: TidyPrompt, replyTokens: number): Token[] {
    const { model, contextSize } = this.conversation;
    const tokens = promptTokens(model, this.template, prompt);
    const needed = tokens.length + replyTokens;
    if (needed < contextSize) return tokens;
    throw new ProviderError("embedded", "overflow", `${needed} tokens do not fit in ${contextSize}`);
  }

  /** Stops short of the last step, which writing takes together with its first word. */
  async #read(sequence: LlamaContextSequence, tokens: Token[], cpuStep: number, call: Call<string>) {
    const step = sequence.model.gpuLayers > 0 ? STEP.gpu : cpuStep;
    await sequence.adaptStateToTokens(tokens, false);
    for (let at = sequence.nextTokenIndex; at + step < tokens.length; at += step) {
      call.signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(at, at + step));
      call.emit("");
    }
  }

  /** No larger than needed, since context costs the default model 200 kB a token. */
  async #asideFor({ system }: TidyPrompt, room: number): Promise<LlamaContextSequence> {
    const known = this.#asides.get(system);
    if (known && room < known.contextSize) return known;
    const [oldest = ""] = this.#asides.keys();
    const replaced = known || this.#asides.size < ASIDES.most ? system : oldest;
    await this.#asides.get(replaced)?.context.dispose();
    this.#asides.delete(replaced);
    const contextSize = Math.ceil((room + 1) / ASIDES.sizeStep) * ASIDES.sizeStep;
    const sequence = (await this.conversation.model.createContext({ contextSize })).getSequence();
    this.#asides.set(system, sequence);
    return sequence;
  }
}
