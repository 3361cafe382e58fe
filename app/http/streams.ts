import type { AppLoadContext } from "@remix-run/node";
import { SECOND } from "~/platform/clock";

const PING_EVERY = 15 * SECOND;
/** A reader this many chunks behind is gone in all but name. It will reconnect if not. */
const MOST_QUEUED = 2000;

export interface Stream {
  write(text: string): void;
  end(): void;
  /** Fires when either side ends the stream. */
  signal: AbortSignal;
}

/** A response that stays open until its session locks. `onPing` must write something, or proxies drop the idle connection. */
export function openStream(
  context: AppLoadContext,
  sessionId: string,
  type: string,
  start: (stream: Stream) => { onPing(): void },
): Response {
  const { presence, clock } = context.ctx;
  const ended = new AbortController();
  const end = () => ended.abort();
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const write = (text: string) => {
        if (ended.signal.aborted) return;
        if (presence.hasLocked(sessionId, clock.now())) return end();
        controller.enqueue(Buffer.from(text));
        if ((controller.desiredSize ?? 0) < -MOST_QUEUED) end();
      };
      const ping = setInterval(() => onPing(), PING_EVERY);
      ended.signal.addEventListener("abort", () => {
        clearInterval(ping);
        controller.close();
      });
      context.closed.addEventListener("abort", end);
      if (context.closed.aborted) end();
      const { onPing } = start({ write, end, signal: ended.signal });
    },
  });
  return new Response(body, {
    // no-transform also exempts it from compression, which would hold the words back.
    headers: {
      "Content-Type": type,
      "Cache-Control": "no-store, no-transform",
      "X-Accel-Buffering": "no",
      // Fly's proxy holds back whatever it might compress, and this is how its docs turn that off.
      ...(context.ctx.settings.FLY_APP_NAME && { "Content-Encoding": "none" }),
    },
  });
}
