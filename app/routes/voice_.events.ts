import type { LoaderFunctionArgs } from "@remix-run/node";
import { watchVoice } from "~/domain/voice/watch-voice";
import { eventStream } from "~/http/event-stream";
import { readId } from "~/http/forms";

export function loader(args: LoaderFunctionArgs) {
  const messageId = readId(new URL(args.request.url).searchParams.get("message"));
  return eventStream(args, (couple, listener) =>
    watchVoice(args.context.ctx, couple, { ...listener, messageId }),
  );
}
