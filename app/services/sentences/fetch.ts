import { fetchModel } from "../embedded/model-files";
import { ENCODER_MODEL } from "./encoder";

export async function fetchSentenceModels(modelsDir: string): Promise<void> {
  await fetchModel(modelsDir, ENCODER_MODEL);
}
