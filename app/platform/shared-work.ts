/** Callers who want the same thing at the same time share one run of it, and its failure. Nothing is kept after. */
export class SharedWork {
  readonly #running = new Map<string, Promise<void>>();

  share(key: string, work: () => Promise<void>): Promise<void> {
    const run = this.#running.get(key) ?? work().finally(() => this.#running.delete(key));
    this.#running.set(key, run);
    return run;
  }
}
