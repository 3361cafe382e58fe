import type { Settings } from "~/platform/settings/settings";
import { fetchChatModel } from "~/services/chat/connect";
import { fetchSentenceModels } from "~/services/sentences/fetch";
import { fetchSpeechModels } from "~/services/speech/connect";

/** Downloads the embedded models that these settings use, if they are missing. */
export async function fetchModels(settings: Settings): Promise<void> {
  await fetchSentenceModels(settings.MODELS_DIR);
  await fetchSpeechModels(settings);
  await fetchChatModel(settings);
}
