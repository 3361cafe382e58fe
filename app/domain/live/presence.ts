/** Who is here. It changes with every tap, so it is held in memory: a write for each would be too many. */
export class Presence {
  #openUntil = new Map<string, number>();
  #pagesInView = new Map<string, number>();

  /** When a session with a PIN locks, as far as this process knows. */
  openUntil(sessionId: string): number | undefined {
    return this.#openUntil.get(sessionId);
  }

  setOpenUntil(sessionId: string, time: Date): void {
    this.#openUntil.set(sessionId, time.getTime());
  }

  forget(sessionId: string): void {
    this.#openUntil.delete(sessionId);
  }

  hasLocked(sessionId: string, now: Date): boolean {
    return (this.#openUntil.get(sessionId) ?? Number.POSITIVE_INFINITY) <= now.getTime();
  }

  /** The sessions that are still open. The others are forgotten. */
  stillOpen(now: Date): [sessionId: string, until: number][] {
    for (const id of this.#openUntil.keys()) if (this.hasLocked(id, now)) this.forget(id);
    return [...this.#openUntil];
  }

  /** Counts a page as showing the chat until the signal fires. */
  view(companionId: string, signal: AbortSignal): void {
    if (signal.aborted) return;
    const count = (change: number) => {
      const pages = (this.#pagesInView.get(companionId) ?? 0) + change;
      if (pages > 0) this.#pagesInView.set(companionId, pages);
      else this.#pagesInView.delete(companionId);
    };
    count(1);
    signal.addEventListener("abort", () => count(-1));
  }

  isInView(companionId: string): boolean {
    return this.#pagesInView.has(companionId);
  }
}
