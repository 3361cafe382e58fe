import type { VoiceUpdates } from "~/domain/voice/view";

const RECONNECT_MS = 3000;
const TAKING_THE_FLOOR = "voice-takes-the-floor";

type Handlers = { [Name in keyof VoiceUpdates]?: (update: VoiceUpdates[Name]) => void } & {
  open?(): void;
  /** The connection dropped, and sentences may be missed until it is back. */
  error?(): void;
};

export function openVoiceStream(query: string, signal: AbortSignal, handlers: Handlers): void {
  if (signal.aborted) return;
  const source = new EventSource(`/voice/events${query}`);
  signal.addEventListener("abort", () => source.close());
  for (const [name, handle] of Object.entries(handlers)) {
    source.addEventListener(name, ({ data }) => handle(data && JSON.parse(data)));
  }
  // A browser gives up for good when a proxy answers with an error, as it does during a deploy.
  source.onerror = () => {
    if (source.readyState === EventSource.CLOSED)
      setTimeout(() => openVoiceStream(query, signal, handlers), RECONNECT_MS);
  };
}

export function fromBase64(text: string): ArrayBuffer {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes.buffer;
}

/** One sound at a time: silences the page's players, and any other speaker. */
export function takeTheFloor(owner: object): void {
  for (const player of document.querySelectorAll("audio")) player.pause();
  dispatchEvent(new CustomEvent(TAKING_THE_FLOOR, { detail: owner }));
}

export function whenAnotherSpeaks(owner: object, signal: AbortSignal, giveWay: () => void): void {
  addEventListener("play", giveWay, { signal, capture: true });
  addEventListener(TAKING_THE_FLOOR, (event) => (event as CustomEvent).detail !== owner && giveWay(), {
    signal,
  });
}
