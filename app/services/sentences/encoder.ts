import type { ModelSource } from "../embedded/model-files";

export const ENCODER_FILES = {
  tokenizer: "tokenizer.json",
  // Of the publisher's 8-bit files, the one that cannot overflow on a processor without VNNI.
  weights: "onnx/model_quint8_avx2.onnx",
};

export const ENCODER_MODEL: ModelSource = {
  repository: "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
  commit: "8f49ab94166f41af64f5490ac798695eebcbac27",
  files: Object.values(ENCODER_FILES),
};

export const ENCODER_DIMENSIONS = 768;

export interface EncodeOptions {
  /** Aborting drops the texts that have not been read yet. */
  signal?: AbortSignal;
  /** Nobody waits for it, so it goes after everything that somebody does wait for. */
  background?: boolean;
}

/** Turns text in any of fifty languages into vectors, which lie close together when the meanings do. */
export interface Encoder {
  /**
   * One unit vector for each text's first 128 tokens, about 90 words. Callers may be given the same array, so
   * must not change it. Throws a ProviderError while the model is down.
   */
  embed(texts: string[], options?: EncodeOptions): Promise<Float32Array[]>;
  close(): void;
}
