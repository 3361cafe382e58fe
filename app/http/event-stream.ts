import type { LoaderFunctionArgs } from "@remix-run/node";
import type { Couple } from "~/domain/companions/couple";
import { requireCouple, requireSession } from "./guards";
import { sessionOf } from "./session";
import { openStream } from "./streams";

interface Listener {
  sessionId: string;
  signal: AbortSignal;
  send(name: string, data: unknown, id?: string): void;
  onEnd(): void;
}

/** Server-sent events about a chat. `watch` returns a function that looks again, which each ping calls. */
export async function eventStream(
  args: LoaderFunctionArgs,
  watch: (couple: Couple, listener: Listener) => () => void,
): Promise<Response> {
  // This tells a browser not to reconnect.
  const nothing = new Response(null, { status: 204 });
  if ((await sessionOf(args))?.state === "locked") return nothing;
  const couple = await requireCouple(args);
  const { sessionId } = await requireSession(args);
  if (couple.user.lock) return nothing;

  return openStream(args.context, sessionId, "text/event-stream", ({ write, end, signal }) => {
    if (!new URL(args.request.url).searchParams.has("away"))
      args.context.ctx.presence.view(couple.companion.id, signal);
    const send: Listener["send"] = (name, data, id) =>
      write(`event: ${name}\n${id ? `id: ${id}\n` : ""}data: ${JSON.stringify(data)}\n\n`);
    write("retry: 1000\n\n");
    const lookAgain = watch(couple, { sessionId, signal, send, onEnd: end });
    return {
      onPing() {
        send("ping", {});
        lookAgain();
      },
    };
  });
}
