import { SECOND } from "~/platform/clock";
import { ProviderError } from "~/services/provider-error";
import type { MemoryContext } from "../conversation";
import { type Aim, aimOf } from "./aim";

/** Long enough for the encoder's process to start. */
const EMBEDDING_DEADLINE = 5 * SECOND;

/** What the user said. Its meaning is read on first use, and is undefined while the encoder is down. */
export interface Question {
  text: string;
  vector(): Promise<Float32Array | undefined>;
  aim(undated: string | undefined): Promise<Aim | undefined>;
}

export function questionFrom({ services, log }: MemoryContext, text: string, signal?: AbortSignal): Question {
  let deadline: AbortSignal | undefined;
  async function inTime<Result>(read: (signal: AbortSignal) => Promise<Result>) {
    deadline ??= AbortSignal.timeout(EMBEDDING_DEADLINE);
    try {
      return await read(signal ? AbortSignal.any([signal, deadline]) : deadline);
    } catch (error) {
      signal?.throwIfAborted();
      if (!deadline.aborted && !(error instanceof ProviderError)) throw error;
      log.info("memory.words-alone", { reason: deadline.aborted ? "slow" : "unavailable" });
    }
  }

  let reading: Promise<Float32Array | undefined> | undefined;
  function vector() {
    // The text as typed, so that the vector that the safety check made serves here too.
    reading ??= inTime(async (signal) => (await services.encoder.embed([text], { signal }))[0]);
    return reading;
  }
  return {
    text,
    vector,
    async aim(undated) {
      const read = await vector();
      return read && inTime((signal) => aimOf(services.encoder, { vector: read, undated }, signal));
    },
  };
}

export function wordsAlone(text: string): Question {
  return { text, vector: async () => undefined, aim: async () => undefined };
}
