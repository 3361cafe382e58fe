import type { LoaderFunctionArgs } from "@remix-run/node";
import { watchChat } from "~/domain/replies/watch-chat";
import { eventStream } from "~/http/event-stream";

export function loader(args: LoaderFunctionArgs) {
  const { headers, url } = args.request;
  const shown = headers.get("Last-Event-ID") ?? new URL(url).searchParams.get("version") ?? undefined;
  return eventStream(args, (couple, { send, ...listener }) =>
    watchChat(args.context.ctx, couple, {
      ...listener,
      version: shown,
      onPage: (update, version) => send("page", update, version),
      onText: (update) => send("text", update),
    }),
  );
}
