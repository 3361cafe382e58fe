export interface ChatTurn {
  role: "user" | "assistant";
  text: string;
  /** Left out for a model that cannot see. */
  image?: { bytes: Uint8Array; type: string };
}

/** Turns may come in any order, and may be empty: the adapters tidy their own copy. */
export interface ChatPrompt {
  system: string;
  turns: ChatTurn[];
}

export interface ChatRequest extends ChatPrompt {
  maxTokens: number;
  temperature: number;
  signal: AbortSignal;
  /** Nobody is waiting. The embedded model runs it when idle, and fails it as "unavailable" for a reply. */
  background?: boolean;
  /** No part of the conversation, so it must not displace what a model has read of that. */
  aside?: boolean;
  /** Called before the stream ends, if the model ran into `maxTokens`. */
  onCutOff?(): void;
}

export interface ChatModel {
  provider: string;
  /** As the settings give it. Kept with each reply. */
  name: string;
  /** A model with few parameters or little context is easily distracted, so it is given and asked for less. */
  small: boolean;
  /** Its text may begin in the middle of a thought that its template opened. */
  namedForReasoning?: boolean;
  seesImages: boolean;
  /** Room for the prompt and the reply together. */
  contextTokens: number;
  /** Throws a ProviderError if the reply is empty or breaks off, and the signal's reason on an abort. */
  stream(request: ChatRequest): AsyncIterable<string>;
  /** Reads the start of a coming prompt ahead of time. Only an adapter that gains by it has this. */
  warm?(prompt: ChatPrompt): void;
  /** For a question that takes Yes or No, asked aside. Only an adapter that can see the odds has this. */
  chanceOfYes?(prompt: ChatPrompt, signal: AbortSignal): Promise<number>;
  /** Cheap enough to ask on every request. */
  isReady(): Promise<boolean>;
  check(): Promise<string[]>;
  close(): void;
}
