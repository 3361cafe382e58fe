import { fetchModels } from "~/cli/models";
import { readSettings } from "~/platform/settings/settings";
import { MODELS_DIR } from "../../tests/support/models";

/** Settings that make the test rig use the embedded chat model, which is fetched if need be. */
export async function embeddedSettings() {
  const { EMBEDDED_CHAT_THREADS = "", EMBEDDED_CHAT_MODEL = "" } = process.env;
  // Empty values undo the rig's stand-in model and single thread.
  const settings = {
    CHAT_BASE_URL: "",
    CHAT_MODEL: "",
    MODELS_DIR,
    EMBEDDED_CHAT_THREADS,
    EMBEDDED_CHAT_MODEL,
  };
  await fetchModels(readSettings("local", settings));
  return settings;
}
