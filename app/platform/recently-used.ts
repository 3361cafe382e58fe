/** Keeps what was used lately, in at most twice `bytes` of memory. */
export class RecentlyUsed<Value> {
  #newer = new Map<string, { value: Value; size: number }>();
  #older = new Map<string, { value: Value; size: number }>();
  #used = 0;

  constructor(private readonly bytes: number) {}

  get(key: string): Value | undefined {
    const newer = this.#newer.get(key);
    if (newer) return newer.value;
    const older = this.#older.get(key);
    if (older) this.set(key, older.value, older.size);
    return older?.value;
  }

  set(key: string, value: Value, size: number): void {
    this.#used += size - (this.#newer.get(key)?.size ?? 0);
    if (this.#used > this.bytes) [this.#older, this.#newer, this.#used] = [this.#newer, new Map(), size];
    this.#newer.set(key, { value, size });
  }

  /** Forgets what has not been used since this was last called. */
  age(): void {
    [this.#older, this.#newer, this.#used] = [this.#newer, new Map(), 0];
  }

  delete(key: string): void {
    this.#used -= this.#newer.get(key)?.size ?? 0;
    this.#newer.delete(key);
    this.#older.delete(key);
  }
}
