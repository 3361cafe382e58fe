import { SpareSounds } from "./spare-sounds";

export interface Speaking {
  messageId: number;
  /** The voice message that this answers. Absent when the user asked to hear a written one. */
  answersId?: number;
}

export type VoiceEvent = Speaking &
  (
    | { type: "sound"; bytes: Uint8Array }
    /** He began the reply again, so the sounds sent so far are void. */
    | { type: "restart" }
    | { type: "end"; problem?: string }
  );

/** Carries each sentence to the pages that listen, before the whole message is spoken and stored. */
export class LiveVoices {
  readonly spare = new SpareSounds();
  #listeners = new Map<string, Set<(event: VoiceEvent) => void>>();

  listen(companionId: string, signal: AbortSignal, listener: (event: VoiceEvent) => void): void {
    if (signal.aborted) return;
    const listeners = this.#listeners.get(companionId) ?? new Set();
    this.#listeners.set(companionId, listeners.add(listener));
    signal.addEventListener("abort", () => {
      listeners.delete(listener);
      if (listeners.size === 0) this.#listeners.delete(companionId);
    });
  }

  tell(companionId: string, event: VoiceEvent): void {
    for (const listener of this.#listeners.get(companionId) ?? []) listener(event);
  }
}
