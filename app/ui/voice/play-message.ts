import { Speaker } from "./speaker";
import { fromBase64, openVoiceStream, takeTheFloor, whenAnotherSpeaks } from "./voice-stream";

/** Has a written message spoken, and plays it from its first sentence on. Resolves with the problem, if any. */
export function playMessage(
  audio: AudioContext,
  id: number,
  form: URLSearchParams,
  stop: AbortSignal,
  onSound: () => void,
): Promise<string | undefined> {
  const over = new AbortController();
  const stream = new AbortController();
  over.signal.addEventListener("abort", () => stream.abort());
  return new Promise<string | undefined>((resolve, reject) => {
    const done = () => resolve(undefined);
    const speaker = new Speaker(audio, (speaking) => (speaking ? onSound() : done()));
    if (stop.aborted) return done();
    stop.addEventListener("abort", done);
    takeTheFloor(speaker);
    whenAnotherSpeaks(speaker, over.signal, done);

    async function ask() {
      const headers = { Accept: "application/json" };
      const response = await fetch(`/voice/messages/${id}`, { method: "POST", body: form, headers });
      const { live, error }: { live?: boolean; error?: string } = await response.json();
      if (live) return;
      stream.abort();
      if (error) return resolve(error);
      // It is already spoken, which a page of older messages is not told.
      const stored = await fetch(`/voice/messages/${id}`);
      if (!stored.ok) return resolve("That message could not be played. Please try again.");
      speaker.add(0, await stored.arrayBuffer());
      speaker.finish();
    }

    openVoiceStream(`?message=${id}`, stream.signal, {
      // Asking only once the stream is open means that no sentence is missed.
      open: () => ask().catch(reject),
      error: reject,
      sound: ({ mp3 }) => speaker.add(0, fromBase64(mp3)),
      end({ problem }) {
        if (problem || !speaker.speaking) resolve(problem);
        speaker.finish();
      },
    });
  }).finally(() => over.abort());
}
