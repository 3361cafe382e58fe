import type { Settings } from "~/platform/settings/settings";
import { fetchChatModel } from "~/services/chat/connect";
import { fetchSentenceModels } from "~/services/sentences/fetch";
import { fetchSpeechModels } from "~/services/speech/connect";
import { UsageError } from "../arguments";
import { commandSettings } from "../command-settings";

const FETCHERS = new Map<string, (settings: Settings) => Promise<void>>([
  ["sentences", (settings) => fetchSentenceModels(settings.MODELS_DIR)],
  ["speech", fetchSpeechModels],
  ["chat", fetchChatModel],
]);

export async function fetchNamedModels(names: string[]): Promise<void> {
  const unknown = names.find((name) => !FETCHERS.has(name));
  if (unknown) throw new UsageError(`The models are ${[...FETCHERS.keys()].join(", ")}, not "${unknown}".`);
  const settings = commandSettings();
  for (const [name, fetch] of FETCHERS) if (names.length === 0 || names.includes(name)) await fetch(settings);
  console.log(`The models are in ${settings.MODELS_DIR}.`);
}
