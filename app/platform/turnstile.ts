/** Lets a few tasks run at once, and the rest wait in order of rank, lowest first, and then of arrival. */
export class Turnstile {
  #free: number;
  readonly #waiting: { rank: number; enter(): void }[] = [];

  constructor(private readonly places: number) {
    this.#free = places;
  }

  get empty(): boolean {
    return this.#free === this.places;
  }

  async pass<Result>(task: () => Promise<Result>, rank = 0): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else {
      const place = this.#waiting.findLastIndex((other) => other.rank <= rank) + 1;
      await new Promise<void>((enter) => this.#waiting.splice(place, 0, { rank, enter }));
    }
    try {
      return await task();
    } finally {
      const next = this.#waiting.shift();
      if (next) next.enter();
      else this.#free++;
    }
  }
}
