import { setAudioSession } from "./audio-session";

/** Safari records only MP4, and older Firefox only Ogg. */
const TYPES = ["audio/webm;codecs=opus", "audio/mp4", "audio/ogg;codecs=opus"];

/** The server takes three minutes. */
export const LONGEST_RECORDING_SECONDS = 180;

export async function openMicrophone(): Promise<MediaStream> {
  setAudioSession("play-and-record");
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true },
  });
  // The lock reads this, so that a call or a recording counts as activity.
  document.documentElement.dataset.listening = "";
  return stream;
}

export function closeMicrophone(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
  setAudioSession("playback");
  delete document.documentElement.dataset.listening;
}

export function microphoneProblem(error: unknown): string {
  const { name } = error as Error;
  if (name === "NotFoundError") return "No microphone was found. Please connect one, or type your message.";
  if (name === "NotReadableError") return "The microphone is busy. Please close the other app that uses it.";
  return "Please enable microphone access to use voice chat.";
}

/** Starts recording, and returns the function that ends it. */
export function record(stream: MediaStream): () => Promise<Blob> {
  const mimeType = TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(stream, {
    mimeType,
    audioBitsPerSecond: mimeType === "audio/mp4" ? 64_000 : 32_000,
  });
  const chunks: Blob[] = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const recorded = new Promise<Blob>((resolve) => {
    recorder.onstop = () => resolve(new Blob(chunks, { type: recorder.mimeType }));
  });
  recorder.start();
  return () => {
    if (recorder.state !== "inactive") recorder.stop();
    return recorded;
  };
}
