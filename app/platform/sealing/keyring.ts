import { createSecretKey, type KeyObject, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../clock";
import type { Settings } from "../settings/settings";
import { KeyError, type KeyTrouble } from "./key-error";
import { connectKeyStore, type KeyStore } from "./key-store";
import { Wrapping, WrongDataKey } from "./wrapping";

/** The file that lists the fingerprint of every DATA_KEY that may be wrapping a key. */
const WRAPPERS = "wrappers";
/** Starts the name of the note that a key was destroyed on purpose. */
export const DESTROYED = "destroyed.";

/** The file that says when `dearly backup` last took a copy of the keys. */
export const LAST_COPIED = "last-copied";

const PATIENCE = 3 * SECOND;
const ASK_AGAIN_AFTER = SECOND;
const READ_AT_ONCE = 16;

/** A key's name is its owner's id, a dot and a random part. */
export const ownerOfKey = (name: string) => name.slice(0, name.lastIndexOf("."));

function inTime<Result>(work: Promise<Result>): Promise<Result> {
  const late = sleep(PATIENCE, undefined, { ref: false }).then(() => {
    throw new KeyError("unreachable");
  });
  return Promise.race([work, late]);
}

/** The keys in their store, and in memory once they have been read. */
export class Keyring {
  readonly #keys = new Map<string, KeyObject>();
  readonly #troubles = new Map<string, { trouble: KeyTrouble; until: number }>();
  readonly #loading = new Map<string, Promise<KeyObject | KeyTrouble>>();
  #mayWrap = false;
  /** Keys that were just made, and that no row names yet. */
  readonly unclaimed = new Set<string>();
  onTrouble: (name: string, trouble: KeyTrouble) => void = () => {};

  constructor(
    readonly store: KeyStore,
    readonly wrapping: Wrapping,
  ) {}

  /** Undefined when the store has to be asked. */
  held(name: string): KeyObject | KeyTrouble | undefined {
    const key = this.#keys.get(name);
    if (key) return key;
    const known = this.#troubles.get(name);
    return known && known.until > performance.now() ? known.trouble : undefined;
  }

  async load(name: string): Promise<KeyObject | KeyTrouble> {
    const known = this.held(name) ?? this.#loading.get(name);
    if (known) return known;
    const loading = this.#read(name).then((result) => {
      this.#loading.delete(name);
      if (typeof result !== "string") this.#keys.set(name, result);
      else {
        this.#troubles.set(name, { trouble: result, until: performance.now() + ASK_AGAIN_AFTER });
        this.onTrouble(name, result);
      }
      return result;
    });
    this.#loading.set(name, loading);
    return loading;
  }

  /** Those of the keys that are not in the store, or do not open. Throws if the store does not answer. */
  async missingAmong(names: string[]): Promise<string[]> {
    const missing: string[] = [];
    for (let start = 0; start < names.length; start += READ_AT_ONCE) {
      const some = names.slice(start, start + READ_AT_ONCE);
      const found = await Promise.all(some.map((name) => this.#read(name)));
      if (found.includes("unreachable")) throw new KeyError("unreachable");
      missing.push(...some.filter((_, at) => found[at] === "missing"));
    }
    return missing;
  }

  async require(name: string): Promise<KeyObject> {
    const key = await this.load(name);
    if (typeof key === "string") throw new KeyError(key);
    return key;
  }

  async #read(name: string): Promise<KeyObject | KeyTrouble> {
    const file = await inTime(this.store.get(name)).catch(() => "unreachable" as const);
    if (file === "unreachable") return file;
    try {
      return file ? createSecretKey(this.wrapping.unwrap(name, file).key) : "missing";
    } catch {
      return "missing";
    }
  }

  /** Stores a new key, and returns its name. It stays in `unclaimed` until the caller takes it out. */
  async make(owner: string, key: Buffer = randomBytes(32)): Promise<string> {
    const name = `${owner}.${randomBytes(8).toString("hex")}`;
    this.unclaimed.add(name);
    await inTime(this.install(name, key)).catch((error) => {
      this.unclaimed.delete(name);
      throw error instanceof WrongDataKey || error.code === "ENOSPC" ? error : new KeyError("unreachable");
    });
    this.#keys.set(name, createSecretKey(key));
    return name;
  }

  async install(name: string, key: Buffer): Promise<void> {
    await this.#allowWrapping();
    await this.store.put(name, this.wrapping.wrap(name, key));
  }

  /** Throws if the settings cannot open every key. It only reads. */
  async wrappers(): Promise<string[]> {
    const fingerprints = (await inTime(this.store.get(WRAPPERS)))?.toString().split(" ") ?? [];
    this.wrapping.requireKnown(fingerprints);
    return fingerprints;
  }

  /** The list comes first, so that a start without this DATA_KEY is refused from the first key that needs it. */
  async #allowWrapping(): Promise<void> {
    if (this.#mayWrap) return;
    const listed = await this.wrappers();
    if (!listed.includes(this.wrapping.current))
      await this.store.put(WRAPPERS, Buffer.from([...listed, this.wrapping.current].join(" ")));
    this.#mayWrap = true;
  }

  /** Wraps every key with the present DATA_KEY. It can be stopped and run again. */
  async rewrap(signal?: AbortSignal): Promise<number> {
    const { current } = this.wrapping;
    if ((await this.wrappers()).every((fingerprint) => fingerprint === current)) return 0;
    let rewrapped = 0;
    for (const name of await this.store.namesStarting("")) {
      signal?.throwIfAborted();
      if (name === WRAPPERS || name === LAST_COPIED || name.startsWith(DESTROYED)) continue;
      const stale = this.#staleKey(name, await this.store.get(name));
      if (stale) await this.install(name, stale);
      if (stale) rewrapped++;
      // A divorce may have destroyed it between the reading and the writing.
      if (await this.store.get(DESTROYED + name)) await this.store.remove(name);
    }
    await this.store.put(WRAPPERS, Buffer.from(current));
    return rewrapped;
  }

  #staleKey(name: string, file: Buffer | undefined): Buffer | undefined {
    try {
      const read = file && this.wrapping.unwrap(name, file);
      return read?.wrappedBy === this.wrapping.current ? undefined : read?.key;
    } catch {
      // `doctor` reports a damaged key. It must not keep the others under the old DATA_KEY.
      return undefined;
    }
  }

  /** The note comes first: whoever finds it finishes the divorce, and never brings the key back. */
  async destroy(name: string, note: string): Promise<void> {
    await this.store.put(DESTROYED + name, Buffer.from(note));
    await this.store.remove(name);
    this.#keys.delete(name);
  }

  async destroyedNames(): Promise<string[]> {
    return (await this.store.namesStarting(DESTROYED)).map((name) => name.slice(DESTROYED.length));
  }
}

export const connectKeys = (settings: Settings) =>
  new Keyring(connectKeyStore(settings), new Wrapping(settings));

/** Stops a start with the wrong DATA_KEY. A store that is down stops nothing: no key is made until it has been asked. */
export async function requireDataKey(keys: Keyring): Promise<void> {
  await keys.wrappers().catch((error) => {
    if (error instanceof WrongDataKey) throw error;
  });
}
