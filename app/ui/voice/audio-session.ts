declare global {
  interface Navigator {
    audioSession?: { type: string };
  }
}

/** Left to itself, an iPhone on silent mutes Web Audio while minutes are spent. "playback" shuts the microphone out. */
export function setAudioSession(type: "playback" | "play-and-record"): void {
  if (navigator.audioSession) navigator.audioSession.type = type;
}

/** Make it during a tap, or Safari keeps it silent. */
export function audibleContext(): AudioContext {
  if (navigator.audioSession?.type !== "play-and-record") setAudioSession("playback");
  return new AudioContext();
}
