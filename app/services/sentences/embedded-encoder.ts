import type { EncoderMethods } from "../embedded/children/encoder";
import { hasModel } from "../embedded/model-files";
import { ModelProcess } from "../embedded/model-process";
import { ProviderError } from "../provider-error";
import { ENCODER_MODEL, type Encoder } from "./encoder";
import { EncoderQueue } from "./encoder-queue";

export function embeddedEncoder(modelsDir: string): Encoder {
  const child = new ModelProcess<EncoderMethods>("encoder", [modelsDir]);
  const queue = new EncoderQueue(async (text) => {
    if (child.pid === undefined && !hasModel(modelsDir, ENCODER_MODEL)) {
      throw new ProviderError("embedded", "unavailable", "the encoder is not downloaded");
    }
    return child.call("embed", text);
  });
  return { embed: (texts, options) => queue.embed(texts, options), close: () => child.close() };
}
