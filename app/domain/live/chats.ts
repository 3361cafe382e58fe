export interface ReplySoFar {
  replyId: number;
  /** The whole text, so that a restart or a cut is just another update. */
  text: string;
}

export type ChatEvent = { type: "changed" } | ({ type: "text" } & ReplySoFar);

/** Tells open pages what happens in a chat, and holds the words of replies that are still being written. */
export class LiveChats {
  #watchers = new Map<string, Set<(event: ChatEvent) => void>>();
  #writing = new Map<string, ReplySoFar & { controller: AbortController }>();

  get watcherCount(): number {
    return [...this.#watchers.values()].reduce((total, watchers) => total + watchers.size, 0);
  }

  /** Calls the listener until the signal fires, starting with the reply so far. */
  watch(companionId: string, signal: AbortSignal, listener: (event: ChatEvent) => void): void {
    if (signal.aborted) return;
    const watchers = this.#watchers.get(companionId) ?? new Set();
    this.#watchers.set(companionId, watchers.add(listener));
    signal.addEventListener("abort", () => {
      watchers.delete(listener);
      if (watchers.size === 0) this.#watchers.delete(companionId);
    });
    const reply = this.replySoFar(companionId);
    if (reply) listener({ type: "text", ...reply });
  }

  /** The message store calls this, after each transaction that changed what the chat shows. */
  changed(companionId: string): void {
    this.#tell(companionId, { type: "changed" });
  }

  replySoFar(companionId: string): ReplySoFar | undefined {
    const reply = this.#writing.get(companionId);
    return reply && { replyId: reply.replyId, text: reply.text };
  }

  startReply(companionId: string, replyId: number) {
    const reply = { replyId, text: "", controller: new AbortController() };
    this.#writing.set(companionId, reply);
    const show = (text: string) => {
      reply.text = text;
      this.#tell(companionId, { type: "text", replyId, text });
    };
    show("");
    return {
      signal: reply.controller.signal,
      show: (text: string) => void (text !== reply.text && !reply.controller.signal.aborted && show(text)),
      end: () => void (this.#writing.get(companionId) === reply && this.#writing.delete(companionId)),
    };
  }

  /** Stops the model, once the reply's row is settled or gone. */
  abortReply(companionId: string, replyId?: number): void {
    const reply = this.#writing.get(companionId);
    if (!reply || (replyId !== undefined && reply.replyId !== replyId)) return;
    this.#writing.delete(companionId);
    reply.controller.abort();
  }

  #tell(companionId: string, event: ChatEvent): void {
    for (const listener of this.#watchers.get(companionId) ?? []) listener(event);
  }
}
