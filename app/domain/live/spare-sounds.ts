import { MINUTE } from "~/platform/clock";
import type { Sound } from "~/services/speech/speech";

/** A message's sounds, by their words. */
export type Sounds = Map<string, Sound>;

/** The next try comes at once, unless the message has gone meanwhile. */
const KEPT_FOR = MINUTE;

/** Hands the sentences that a failed job had spoken to its next try, so that none is paid for twice. */
export class SpareSounds {
  #byMessage = new Map<number, Sounds>();

  keep(messageId: number, sounds: Sounds): void {
    this.#byMessage.set(messageId, sounds);
    setTimeout(() => this.#byMessage.delete(messageId), KEPT_FOR).unref();
  }

  take(messageId: number): Sounds {
    const sounds = this.#byMessage.get(messageId) ?? new Map();
    this.#byMessage.delete(messageId);
    return sounds;
  }
}
