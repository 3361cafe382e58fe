import {
  type ChatHistoryItem,
  ChatMLChatWrapper,
  type ChatModelResponse,
  type ChatWrapper,
  type ChatWrapperGenerateContextStateOptions,
  type LlamaModel,
  LlamaText,
  resolveChatWrapper,
  SpecialTokensText,
  type Token,
} from "node-llama-cpp";
import type { TidyPrompt } from "../../chat/tidy-prompt";

/** The library opens every ChatML prompt with a start token, which for SmolLM2 doubles `<|im_start|>`. */
class ChatMlWithoutStart extends ChatMLChatWrapper {
  override generateContextState(options: ChatWrapperGenerateContextStateOptions) {
    const state = super.generateContextState(options);
    return { ...state, contextText: LlamaText(state.contextText.values.slice(1)) };
  }
}

/** SmolLM3 reasons at length before it answers, unless each of its turns opens with an empty thought. */
export class ChatMlWithoutReasoning extends ChatMlWithoutStart {
  override generateModelResponseText(response: ChatModelResponse["response"]) {
    return LlamaText(
      new SpecialTokensText("<think>\n\n</think>\n"),
      super.generateModelResponseText(response),
    );
  }
}

export function templateOf(model: LlamaModel): ChatWrapper {
  if (String(model.fileInfo.metadata.general.architecture) === "smollm3") return new ChatMlWithoutReasoning();
  const wrapper = resolveChatWrapper(model);
  const wantsNoStart = wrapper instanceof ChatMLChatWrapper && !model.tokens.shouldPrependBosToken;
  return wantsNoStart ? new ChatMlWithoutStart() : wrapper;
}

export function toHistory({ system, turns }: TidyPrompt): ChatHistoryItem[] {
  const said = turns.map(
    ({ role, text }): ChatHistoryItem =>
      role === "user" ? { type: "user", text } : { type: "model", response: [text] },
  );
  const rules: ChatHistoryItem[] = system ? [{ type: "system", text: system }] : [];
  return [...rules, ...said, { type: "model", response: [] }];
}

/** A template keeps its own markers apart from the turns' text, which never yields a special token. */
export function promptTokens(model: LlamaModel, template: ChatWrapper, prompt: TidyPrompt): Token[] {
  const { contextText } = template.generateContextState({ chatHistory: toHistory(prompt) });
  return contextText.tokenize(model.tokenizer);
}
