// In a call nobody is looking at the screen. The device's own voice costs no minutes, and works when his does not.

const CHIME = { hertz: 520, seconds: 0.18, gain: 0.15 };
const LONGEST_MS_A_CHARACTER = 120;

let talkingUntil = 0;

/** So that the call does not take the announcement for the user's words. */
export const isAnnouncing = () => performance.now() < talkingUntil;

/** Call it during a tap, or Safari will say nothing later. */
export function allowAnnouncements(): void {
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

export function announce(audio: AudioContext, text: string): void {
  const chime = new OscillatorNode(audio, { frequency: CHIME.hertz });
  chime.connect(new GainNode(audio, { gain: CHIME.gain })).connect(audio.destination);
  chime.start();
  chime.stop(audio.currentTime + CHIME.seconds);
  if (!window.speechSynthesis) return;

  const until = performance.now() + text.length * LONGEST_MS_A_CHARACTER;
  function done() {
    if (talkingUntil === until) talkingUntil = 0;
  }
  speechSynthesis.cancel();
  talkingUntil = until;
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { lang: "en", onend: done, onerror: done }),
  );
}
