import { fetchProvider, throttlingOf } from "../provider-error";
import type { ChatRequest } from "./chat-model";
import { completionFailure } from "./completion-failure";
import { completionRequest } from "./completion-request";
import { readCompletion } from "./completion-stream";
import { changeAskedFor, isNamedForReasoning, USUAL_DIALECT } from "./dialect";
import { opensWithThought } from "./template-markup";

interface Server {
  provider: string;
  baseUrl: string;
  headers: Record<string, string>;
  model: string;
  seesImages: boolean;
  escapeText(text: string): string;
}

const LONGEST_REPLY_MS = 600_000;
/** Some models think however they are asked not to. */
const ROOM_FOR_THOUGHT = 2048;
const LONGEST_OPENING = 40;

/** Asks a server for completions in its own dialect, which it finds out and remembers. */
export function completions({ provider, baseUrl, headers, ...recipient }: Server) {
  const known = { ...USUAL_DIALECT, reasons: isNamedForReasoning(recipient.model) };

  async function open(request: ChatRequest, signal: AbortSignal) {
    const changes = {};
    let room = known.reasons ? ROOM_FOR_THOUGHT : 0;
    for (;;) {
      const dialect = { ...known, ...changes };
      const sized = { ...request, maxTokens: request.maxTokens + room };
      const response = await fetchProvider(provider, `${baseUrl}/chat/completions`, {
        method: "POST",
        headers: { ...headers, "content-type": "application/json", accept: "text/event-stream" },
        body: JSON.stringify(completionRequest(sized, { ...recipient, dialect })),
        signal,
        timeoutMs: LONGEST_REPLY_MS,
      });
      if (response.ok && response.body) {
        // Only a change that worked is kept: an error may quote a user who wrote "temperature".
        Object.assign(known, changes);
        return response.body;
      }
      const said = await response.text().catch(() => "");
      const failure = completionFailure(provider, response.status, said, throttlingOf(response));
      const mendable = failure.reason === "invalid" || failure.reason === "unavailable";
      const change = mendable && changeAskedFor(dialect, response.status, said);
      if (change) Object.assign(changes, change);
      else if (failure.reason === "overflow" && room > 0) room = room > 512 ? room / 2 : 0;
      else throw failure;
    }
  }

  return async function* complete(request: ChatRequest, signal: AbortSignal): AsyncGenerator<string> {
    const hadRoom = known.reasons;
    let opening = "";
    for await (const { text, thinking, cutOff } of readCompletion(provider, await open(request, signal))) {
      if (opening.length < LONGEST_OPENING) {
        opening = (opening + text).trimStart();
        known.reasons ||= opensWithThought(opening);
      }
      // Some servers hide the thoughts, which then show only as a reply that ran out before its first word.
      const starved = cutOff && opening === "";
      known.reasons ||= thinking || starved || text.includes("</think>");
      if (starved && !hadRoom) return yield* complete(request, signal);
      if (cutOff) request.onCutOff?.();
      yield text;
    }
  };
}
