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

export interface Writing extends TidyPrompt {
  maxTokens: number;
  temperature: number;
  background: boolean;
}

// Reading can stop only between steps, so a step of idle work is what a reply may have to wait.
const STEP = { idle: 16, reply: 128, gpu: 512 };
const BACKGROUND_SIZE_STEP = 1024;

/** One loaded model. It does one thing at a time, and reads only the part of a prompt that is new to it. */
export class ChatEngine {
  /** Background work has a context of its own, so that the conversation's stays as it was. */
  #background: LlamaContextSequence | undefined;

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
  async write({ maxTokens, temperature, background, ...prompt }: Writing, call: Call<string>) {
    const tokens = this.#tokenize(prompt, maxTokens);
    const sequence = background ? await this.#backgroundWith(tokens.length + maxTokens) : this.conversation;
    const reusedTokens = sequence.compareContextTokens(tokens).firstDifferentIndex;
    await this.#read(sequence, tokens, background ? STEP.idle : STEP.reply, call);
    const chat = new LlamaChat({ contextSequence: sequence, chatWrapper: this.template });
    try {
      const { metadata } = await chat.generateResponse(toHistory(prompt), {
        maxTokens,
        temperature,
        minP: 0.05,
        topP: 0.9,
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
  async #backgroundWith(room: number): Promise<LlamaContextSequence> {
    if (this.#background && room < this.#background.contextSize) return this.#background;
    await this.#background?.context.dispose();
    this.#background = undefined;
    const contextSize = Math.ceil((room + 1) / BACKGROUND_SIZE_STEP) * BACKGROUND_SIZE_STEP;
    this.#background = (await this.conversation.model.createContext({ contextSize })).getSequence();
    return this.#background;
  }
}
