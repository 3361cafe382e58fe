import { constants, getPriority, setPriority } from "node:os";
import type { TidyPrompt } from "../../chat/tidy-prompt";
import { ChatEngine, type Writing } from "../chat/engine";
import { findGguf } from "../chat/gguf-file";
import { loadModel } from "../chat/load-model";
import type { Call } from "../protocol";
import { serveParent } from "../serve-parent";

const [modelsDir = "", model = "", contextTokens, threads] = process.argv.slice(2);

// He writes far ahead of his voice, so on few cores the voice and the pages go first.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

let loading: Promise<ChatEngine> | undefined;
let lastWork: Promise<unknown> = Promise.resolve();

function load(): Promise<ChatEngine> {
  loading ??= findGguf(modelsDir, model)
    .then((path) => loadModel(path, Number(threads) || undefined))
    .then((loaded) => ChatEngine.start(loaded, Number(contextTokens)))
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** The parent moves on as soon as it aborts a call, while that call still has a step to finish here. */
function afterLastWork<Result>(work: (engine: ChatEngine) => Promise<Result>): Promise<Result> {
  const result = lastWork.then(load).then(work);
  lastWork = result.catch(() => {});
  return result;
}

const methods = {
  load: async (_nothing: null) => void (await load()),
  warm: (prompt: TidyPrompt, call: Call<string>) => afterLastWork((engine) => engine.warm(prompt, call)),
  write: (writing: Writing, call: Call<string>) => afterLastWork((engine) => engine.write(writing, call)),
  chanceOfYes: (prompt: TidyPrompt, call: Call<string>) =>
    afterLastWork((engine) => engine.chanceOfYes(prompt, call)),
};

export type ChatMethods = typeof methods;
serveParent(methods);
