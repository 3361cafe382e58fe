import { useEffect, useState } from "react";
import type { MessagePage, PageUpdate, TextUpdate } from "~/domain/messages/view";
import type { ChatData } from "./chat-data";

const RECONNECT_MS = 3000;
/** The server pings every 15 seconds. */
const LONGEST_SILENCE_MS = 40_000;
/** Keeps an evening's page as light as a fresh one. */
const MOST_SHOWN = 200;
/** Drawing each word as it comes would keep a slow phone from starting his voice. */
const VOICE_MODE_PACE_MS = 250;

/** Makes the changes that it is given together, a while after the first. */
function inBatches(waitMs: number) {
  const due: (() => void)[] = [];
  function makeAll() {
    for (const change of due.splice(0)) change();
  }
  return (change: () => void) => due.push(change) === 1 && setTimeout(makeAll, waitMs);
}

function applyUpdate(shown: MessagePage, { ids, changed, hasOlder, ageQuestion }: PageUpdate): MessagePage {
  const page = { ...shown, ageQuestion };
  const byId = new Map([...page.messages, ...changed].map((message) => [message.id, message]));
  const first = ids[0] ?? 0;
  // Messages that slid off the newest page stay, unless a long absence left a gap after them.
  const joinsUp = hasOlder && page.messages.some(({ id }) => id === first);
  const earlier = joinsUp ? page.messages.filter(({ id }) => id < first) : [];
  const messages = [...earlier, ...ids.flatMap((id) => byId.get(id) ?? [])];
  if (messages.length > MOST_SHOWN) return { ...page, hasOlder: true, messages: messages.slice(-MOST_SHOWN) };
  return { ...page, hasOlder: earlier.length > 0 ? page.hasOlder : hasOlder, messages };
}

/** The chat as it is now, kept current by server-sent events. */
export function useLivePage({ page: loaded, version: loadedVersion, browsing, mode }: ChatData) {
  const [page, setPage] = useState(loaded);
  const [writing, setWriting] = useState<Omit<TextUpdate, "from">>({ replyId: 0, text: "" });

  useEffect(() => {
    if (browsing) return;
    let version = loadedVersion;
    let source: EventSource;
    let retry: number;
    const show = mode === "voice" ? inBatches(VOICE_MODE_PACE_MS) : (change: () => void) => change();

    function reconnectIn(delay: number) {
      clearTimeout(retry);
      retry = window.setTimeout(connect, delay);
    }

    // A browser gives up for good on an answer that is no stream: a proxy's error, or the login page.
    async function recover() {
      const { goTo } = await fetch("/chatbot/actions")
        .then((answer) => answer.json())
        .catch(() => ({}));
      if (goTo) location.assign(goTo);
      else reconnectIn(RECONNECT_MS);
    }

    function connect() {
      source?.close();
      source = new EventSource(`/chatbot/events?version=${version}${document.hidden ? "&away" : ""}`);
      reconnectIn(LONGEST_SILENCE_MS);
      source.addEventListener("ping", () => reconnectIn(LONGEST_SILENCE_MS));
      source.addEventListener("page", (event) => {
        version = event.lastEventId;
        show(() => setPage((current) => applyUpdate(current, JSON.parse(event.data))));
      });
      source.addEventListener("text", (event) => {
        const { replyId, from, text, marks }: TextUpdate = JSON.parse(event.data);
        show(() => setWriting((current) => ({ replyId, marks, text: current.text.slice(0, from) + text })));
      });
      source.onerror = () => source.readyState === EventSource.CLOSED && recover();
    }

    // The server notifies a user who is away, and a locked phone can leave the connection dead without telling anyone.
    document.addEventListener("visibilitychange", connect);
    connect();
    return () => {
      document.removeEventListener("visibilitychange", connect);
      source.close();
      clearTimeout(retry);
    };
  }, [browsing, loadedVersion, mode]);

  return { page, writing };
}
