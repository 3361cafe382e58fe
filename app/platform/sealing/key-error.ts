/** "unreachable" passes by itself. "missing" means that the store answered, and has no such key that opens. */
export type KeyTrouble = "unreachable" | "missing";

export class KeyError extends Error {
  override name = "KeyError";

  constructor(readonly trouble: KeyTrouble) {
    super(trouble === "missing" ? "A key is missing from its store." : "The keys' store does not answer.");
  }

  // The routes' bundle has its own copy of this class.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return (value as Error | undefined)?.name === "KeyError";
  }
}
