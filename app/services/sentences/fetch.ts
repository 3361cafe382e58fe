import { fetchModel } from "../embedded/model-files";
import { ENCODER_MODEL } from "./encoder";
import { SENTENCE_MODEL } from "./sentence-model";

export async function fetchSentenceModels(modelsDir: string): Promise<void> {
  for (const source of [SENTENCE_MODEL, ENCODER_MODEL]) await fetchModel(modelsDir, source);
}
