import { basename } from "node:path";
import { Readable } from "node:stream";
import type { ChatMethods } from "../embedded/children/chat";
import { ModelProcess } from "../embedded/model-process";
import { ProviderError } from "../provider-error";
import type { ChatModel, ChatPrompt, ChatRequest } from "./chat-model";
import { isSmall } from "./model-size";
import { tidyPrompt } from "./tidy-prompt";
import { type Patience, watchReply } from "./watch-reply";
import { WorkQueue } from "./work-queue";

interface EmbeddedOptions {
  modelsDir: string;
  /** A value of EMBEDDED_CHAT_MODEL. */
  model: string;
  contextTokens?: number;
  threads?: number;
  patience?: Patience;
}

const RETRY_LOAD_AFTER_MS = 10_000;

export function embeddedChat({
  modelsDir,
  model,
  contextTokens = 4096,
  threads = 0,
  patience = { firstWordMs: 180_000, idleMs: 60_000 },
}: EmbeddedOptions): ChatModel {
  const newChild = () =>
    new ModelProcess<ChatMethods>("chat", [modelsDir, model, `${contextTokens}`, `${threads}`]);
  const queue = new WorkQueue();
  let child = newChild();
  let closed = false;
  let lastLoad: { pid?: number; failedAt?: number; problems: Promise<string[]> } | undefined;

  function load() {
    const attempt: NonNullable<typeof lastLoad> = {
      problems: child.call("load", null, { signal: AbortSignal.timeout(patience.firstWordMs) }).then(
        () => [],
        (error: Error) => {
          attempt.failedAt = performance.now();
          return [`The embedded chat model (EMBEDDED_CHAT_MODEL) cannot be loaded. ${error.message}`];
        },
      ),
      pid: child.pid,
    };
    lastLoad = attempt;
    return attempt.problems;
  }

  function write(request: ChatRequest, signal: AbortSignal): AsyncIterable<string> {
    const { maxTokens, temperature, background = false, aside } = request;
    const pieces = new Readable({ objectMode: true, read() {} });
    const writing = { ...tidyPrompt(request), maxTokens, temperature, background, aside };
    child.call("write", writing, { signal, onEvent: (text) => pieces.push(text) }).then(
      ({ cutOff }) => {
        if (cutOff) request.onCutOff?.();
        pieces.push(null);
      },
      (error) => pieces.destroy(error),
    );
    return pieces;
  }

  async function warm(prompt: ChatPrompt) {
    const { signal, leave } = await queue.enter("warming");
    await child.call("warm", tidyPrompt(prompt), { signal }).finally(leave);
  }

  return {
    provider: "embedded",
    name: basename(model),
    small: isSmall(model, contextTokens, true),
    seesImages: false,
    contextTokens,
    async *stream(request) {
      const turn = await queue.enter(request.background ? "background" : "reply", request.signal);
      try {
        yield* watchReply("embedded", patience, turn.signal, (signal) => write(request, signal));
      } catch (error) {
        // A process that has hung would hold up every later reply.
        if (error instanceof ProviderError && error.reason === "timeout" && !closed) {
          child.close();
          child = newChild();
        }
        throw error;
      } finally {
        turn.leave();
      }
    },
    async chanceOfYes(prompt, asker) {
      const { signal, leave } = await queue.enter("reply", asker);
      const inTime = AbortSignal.any([signal, AbortSignal.timeout(patience.firstWordMs)]);
      return child.call("chanceOfYes", tidyPrompt(prompt), { signal: inTime }).finally(leave);
    },
    // If warming fails, the reply reads the prompt itself and reports any lasting fault.
    warm: (prompt) => void warm(prompt).catch(() => {}),
    async isReady() {
      const { pid, failedAt, problems } = lastLoad ?? {};
      const stale = failedAt ? performance.now() - failedAt > RETRY_LOAD_AFTER_MS : pid !== child.pid;
      return (await (stale || !problems ? load() : problems)).length === 0;
    },
    check: load,
    close() {
      closed = true;
      child.close();
    },
  };
}
