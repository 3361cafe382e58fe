import { createSecretKey, hkdfSync, type KeyObject } from "node:crypto";
import { z } from "zod";
import type { Settings } from "../settings/settings";
import { open, seal } from "./envelope";

/** Stands for the fingerprint where no DATA_KEY is set. */
export const UNWRAPPED = "none";

const keyFile = z.object({ format: z.literal("dearly-key-1"), wrappedBy: z.string(), key: z.base64() });

const derive = (secret: string, purpose: string, bytes: number) =>
  Buffer.from(hkdfSync("sha256", secret, "dearly", purpose, bytes));

export class WrongDataKey extends Error {
  override name = "WrongDataKey";

  constructor(isSet: boolean, whose = "this site's keys") {
    super(
      isSet
        ? `DATA_KEY is not the one that ${whose} were wrapped with. Set that one again. To change to a new one, give the old one as DATA_KEY_PREVIOUS. Nothing was changed.`
        : `DATA_KEY is not set, and ${whose} were wrapped with one. Set it again. Nothing was changed.`,
    );
  }
}

/** Turns keys into the files that hold them, and back. */
export class Wrapping {
  /** The fingerprint of the DATA_KEY that wraps from now on. */
  readonly current: string;
  readonly #wrappers = new Map<string, KeyObject>();

  constructor({ DATA_KEY, DATA_KEY_PREVIOUS }: Pick<Settings, "DATA_KEY" | "DATA_KEY_PREVIOUS">) {
    if (DATA_KEY_PREVIOUS) this.#learn(DATA_KEY_PREVIOUS);
    this.current = DATA_KEY ? this.#learn(DATA_KEY) : UNWRAPPED;
  }

  #learn(secret: string): string {
    const fingerprint = derive(secret, "fingerprint", 8).toString("hex");
    this.#wrappers.set(fingerprint, createSecretKey(derive(secret, "wrapping", 32)));
    return fingerprint;
  }

  requireKnown(fingerprints: string[], whose?: string): void {
    if (fingerprints.every((one) => one === UNWRAPPED || this.#wrappers.has(one))) return;
    throw new WrongDataKey(this.current !== UNWRAPPED, whose);
  }

  wrap(name: string, key: Buffer): Buffer {
    const wrapper = this.#wrappers.get(this.current);
    const stored = (wrapper ? seal(wrapper, name, key) : key).toString("base64");
    return Buffer.from(JSON.stringify({ format: "dearly-key-1", wrappedBy: this.current, key: stored }));
  }

  unwrap(name: string, file: Buffer, whose?: string): { key: Buffer; wrappedBy: string } {
    const { wrappedBy, key: stored } = keyFile.parse(JSON.parse(file.toString()));
    this.requireKnown([wrappedBy], whose);
    const wrapper = this.#wrappers.get(wrappedBy);
    const bytes = Buffer.from(stored, "base64");
    const key = wrapper ? open(wrapper, name, bytes) : bytes;
    if (!Buffer.isBuffer(key) || key.length !== 32) throw new Error(`The key ${name} is damaged.`);
    return { key, wrappedBy };
  }
}
