import { ProviderError } from "./provider-error";

const URGENCY = ["check", "usual", "background"] as const;

interface Waiting {
  signal?: AbortSignal;
  urgency?: (typeof URGENCY)[number];
  /** How long a provider may accept nothing before the request fails. */
  patienceMs?: number;
}

/** For a provider that does not say how long to wait. */
const GUESSED_PAUSES_MS = [500, 1000, 2000];
const GAP_MS = { first: 50, most: 2000 };
const CALM_AFTER_MS = 10_000;

/**
 * One line for all requests to a provider. It is empty until the provider says "too many". Then everyone
 * waits as long as was asked, and goes in order, at a pace that slows with each such answer.
 */
class BackOff {
  #line: { rank: number; ticket: number; go(): void }[] = [];
  #tickets = 0;
  #timer: NodeJS.Timeout | undefined;
  #pausedUntil = Number.NEGATIVE_INFINITY;
  #sentAt = 0;
  #acceptedAt = 0;
  #gapMs = 0;

  constructor(private readonly provider: string) {}

  /** Sends again for as long as `send` throws a ProviderError that is `throttled`, and others get through. */
  async run<Result>(send: () => Promise<Result>, waiting: Waiting = {}): Promise<Result> {
    const { signal, urgency = "usual", patienceMs = 60_000 } = waiting;
    const place = { rank: URGENCY.indexOf(urgency), ticket: this.#tickets++ };
    const startedAt = performance.now();
    const isHopeless = () => this.#pausedUntil - Math.max(startedAt, this.#acceptedAt) > patienceMs;
    let guesses = 0;
    let refusedAt = startedAt;
    for (;;) {
      if (!isHopeless()) await this.#turn(place, signal);
      if (isHopeless()) throw new ProviderError(this.provider, "unavailable", "too many requests", "429");
      try {
        const result = await send();
        this.#acceptedAt = performance.now();
        this.#gapMs *= 0.98;
        return result;
      } catch (error) {
        if (!(error instanceof ProviderError) || !error.throttled) throw error;
        if (this.#acceptedAt > refusedAt) guesses = 0;
        refusedAt = performance.now();
        const pauseMs = error.throttled.retryAfterMs ?? GUESSED_PAUSES_MS[guesses++];
        if (pauseMs === undefined) throw error;
        this.#pause(pauseMs);
      }
    }
  }

  #pause(ms: number) {
    const now = performance.now();
    // Requests that were already on their way are turned down together, and count as one.
    if (now >= this.#pausedUntil)
      this.#gapMs = Math.min(Math.max(this.#gapMs * 1.5, GAP_MS.first), GAP_MS.most);
    this.#pausedUntil = Math.max(this.#pausedUntil, now + ms);
  }

  async #turn(place: { rank: number; ticket: number }, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (this.#line.length === 0 && performance.now() > this.#pausedUntil + CALM_AFTER_MS) {
      this.#gapMs = 0;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const leave = () => {
        this.#line = this.#line.filter((other) => other.ticket !== place.ticket);
        reject(signal?.reason);
        this.#release();
      };
      const go = () => {
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      signal?.addEventListener("abort", leave, { once: true });
      this.#line.push({ ...place, go });
      this.#line.sort((a, b) => a.rank - b.rank || a.ticket - b.ticket);
      this.#release();
    });
  }

  #release() {
    clearTimeout(this.#timer);
    if (this.#line.length === 0) return;
    const waitMs = Math.max(this.#pausedUntil, this.#sentAt + this.#gapMs) - performance.now();
    if (waitMs <= 0) {
      this.#sentAt = performance.now();
      this.#line.shift()?.go();
    }
    this.#timer = setTimeout(() => this.#release(), Math.max(waitMs, 0));
  }
}

const lines = new Map<string, BackOff>();

/** Adapters that call the same host share its limits, as Mistral's chat and moderation do. */
export function backOffFor(provider: string, url: string): BackOff {
  const key = `${provider} ${new URL(url).origin}`;
  const line = lines.get(key) ?? new BackOff(provider);
  lines.set(key, line);
  return line;
}
