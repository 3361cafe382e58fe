import { GAVE_WAY } from "~/platform/jobs/gave-way";
import { ProviderError } from "../provider-error";

const URGENCY = ["reply", "warming", "background"] as const;
export type WorkKind = (typeof URGENCY)[number];

interface Work {
  kind: WorkKind;
  stop: AbortController;
  start(): void;
}

/** Gives the embedded model to one caller at a time. A reply never waits for idle work. */
export class WorkQueue {
  #waiting: Work[] = [];
  #running: Work | undefined;

  /** Resolves when it is the caller's turn, which lasts until `leave` is called or its signal aborts. */
  async enter(kind: WorkKind, signal?: AbortSignal): Promise<{ signal: AbortSignal; leave(): void }> {
    signal?.throwIfAborted();
    const stop = new AbortController();
    const forwardAbort = () => stop.abort(signal?.reason);
    signal?.addEventListener("abort", forwardAbort);
    const gaveWay = new ProviderError("embedded", "unavailable", "gave way to more urgent work", GAVE_WAY);
    // Anything newer makes a waiting warm-up stale.
    const displaced = this.#waiting.filter((work) => work.kind === "warming" && kind !== "background");
    if (kind === "reply" && this.#running && this.#running.kind !== "reply") displaced.push(this.#running);

    await new Promise<void>((start, reject) => {
      const work = { kind, stop, start };
      stop.signal.addEventListener("abort", () => {
        signal?.removeEventListener("abort", forwardAbort);
        reject(stop.signal.reason);
        this.#remove(work);
      });
      this.#waiting.push(work);
      this.#waiting.sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind));
      for (const other of displaced) other.stop.abort(gaveWay);
      this.#startNext();
    });
    return { signal: stop.signal, leave: () => stop.abort() };
  }

  #remove(work: Work) {
    this.#waiting = this.#waiting.filter((other) => other !== work);
    if (this.#running !== work) return;
    this.#running = undefined;
    this.#startNext();
  }

  #startNext() {
    this.#running ??= this.#waiting.shift();
    this.#running?.start();
  }
}
