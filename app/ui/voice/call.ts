import { isAnnouncing } from "./announce";
import workletUrl from "./level-worklet?worker&url";
import { LONGEST_RECORDING_SECONDS, record } from "./microphone";
import { sendTurn } from "./send-turn";
import type { Speaker } from "./speaker";
import { turnDetector } from "./turn-detector";

/** The recorder hears the microphone this late, so that it has the first syllable by the time speech is noticed. */
const HEAD_START_SECONDS = 0.6;
const IDLE_MINUTES = 5;

export type Turn = "listening" | "talking" | "sending";

interface CallOptions {
  audio: AudioContext;
  microphone: MediaStream;
  speaker: Speaker;
  csrf: string;
  signal: AbortSignal;
  onTurn(turn: Turn): void;
  onSent(messageId: number): void;
  onProblem(problem: string | undefined): void;
  /** A turn that could not be sent, for the chat to keep trying. */
  onUnsent(recording: Blob): void;
  hangUp(): void;
}

/** Sends each thing that the user says. Talking pauses him, and he goes on if it was only a cough. */
export async function runCall({
  audio,
  microphone,
  speaker,
  csrf,
  signal,
  ...page
}: CallOptions): Promise<void> {
  await audio.audioWorklet.addModule(workletUrl);
  if (signal.aborted) return;
  const source = audio.createMediaStreamSource(microphone);
  const level = new AudioWorkletNode(audio, "level", { numberOfOutputs: 0 });
  const delayed = new MediaStreamAudioDestinationNode(audio, { channelCount: 1 });
  source.connect(level);
  source.connect(new DelayNode(audio, { delayTime: HEAD_START_SECONDS })).connect(delayed);

  const hear = turnDetector();
  let talking: { since: number; stop(): Promise<Blob> } | undefined;
  let unanswered = 0;
  let sending = Promise.resolve();
  let lastWordsAt = performance.now();

  function endWith(problem: string) {
    page.onProblem(problem);
    page.hangUp();
  }

  function showTurn() {
    if (signal.aborted) return;
    page.onTurn(talking ? "talking" : unanswered > 0 ? "sending" : "listening");
    if (talking || unanswered > 0) speaker.hold();
    else speaker.resume();
  }

  async function send(recording: Blob) {
    const answer = await sendTurn(csrf, recording);
    if (answer === "unreachable") {
      page.onUnsent(recording);
      return endWith("The call dropped. What you said last will be sent when the connection is back.");
    }
    if (answer.id) {
      lastWordsAt = performance.now();
      speaker.skipTo(answer.id);
      page.onSent(answer.id);
    }
    if (answer.id || answer.error) page.onProblem(answer.error);
    if (answer.endsCall) page.hangUp();
  }

  function endTurn() {
    const recorded = talking?.stop();
    if (!recorded) return;
    talking = undefined;
    unanswered++;
    sending = sending.then(async () => {
      await send(await recorded);
      unanswered--;
      showTurn();
    });
  }

  level.port.onmessage = ({ data }: MessageEvent<number>) => {
    const now = performance.now();
    const event = hear(isAnnouncing() && !talking ? 0 : data, speaker.speaking);
    const overlong = talking && now - talking.since > LONGEST_RECORDING_SECONDS * 1000;
    if (event === "end" || overlong) endTurn();
    if (event === "start" || (overlong && !event)) talking = { since: now, stop: record(delayed.stream) };
    if (event) showTurn();
    if (!talking && now - lastWordsAt > IDLE_MINUTES * 60_000)
      endWith(`The call ended after ${IDLE_MINUTES} quiet minutes.`);
  };

  microphone
    .getTracks()[0]
    ?.addEventListener("ended", () => endWith("The call ended because the microphone stopped."), { signal });
  signal.addEventListener("abort", () => {
    level.port.onmessage = null;
    source.disconnect();
    // The last words are still on their way to the recorder.
    setTimeout(endTurn, HEAD_START_SECONDS * 1000);
  });

  // A phone that locks its screen takes the microphone away.
  const awake = navigator.wakeLock?.request("screen").catch(() => undefined);
  signal.addEventListener("abort", async () => (await awake)?.release());
  showTurn();
}
