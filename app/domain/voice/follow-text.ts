import type { Message } from "~/platform/database/generated/client";
import type { Context } from "../context";
import { findMessage } from "../messages/store/read";

/** Reads a message while he writes it. */
export function followText(ctx: Context, { id, companionId }: Message, signal: AbortSignal) {
  let soFar = "";
  let row: Message | undefined;
  let rowIsStale = true;
  let hasNews = false;
  let wake = () => {};

  signal.addEventListener("abort", () => wake());
  ctx.live.watch(companionId, signal, (event) => {
    if (event.type === "changed") rowIsStale = true;
    else if (event.replyId === id) soFar = event.text;
    hasNews = true;
    wake();
  });

  return {
    /** Undefined once the message has failed or is gone. */
    async read(): Promise<{ text: string; finished: boolean } | undefined> {
      signal.throwIfAborted();
      hasNews = false;
      if (rowIsStale) {
        rowIsStale = false;
        row = await findMessage(ctx.db, companionId, id);
      }
      if (row?.status === "pending") return { text: soFar, finished: false };
      return row?.status === "sent" ? { text: row.content, finished: true } : undefined;
    },
    /** Resolves when there may be more to read. */
    async news(): Promise<void> {
      if (hasNews || signal.aborted) return;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    },
  };
}
