import { useCallback, useEffect, useRef, useState } from "react";
import type { ChatControls } from "../chat/chat-data";
import { announce } from "./announce";
import { audibleContext } from "./audio-session";
import { microphoneProblem, openMicrophone } from "./microphone";
import { Speaker } from "./speaker";
import { fromBase64, openVoiceStream, takeTheFloor, whenAnotherSpeaks } from "./voice-stream";

/** What a recording or a call works with. It must close the microphone when it ends. */
export interface VoiceSession {
  audio: AudioContext;
  speaker: Speaker;
  microphone: MediaStream;
}

/** Plays his answers as they are spoken, once the user has tapped something in this tab. */
export function useVoiceSession({ data, showError }: ChatControls) {
  const [minutes, setMinutes] = useState(data.minutes);
  const [speaking, setSpeaking] = useState(false);
  const output = useRef<Omit<VoiceSession, "microphone">>();

  /** Call it during a tap, or Safari keeps the page silent. */
  const allowSound = useCallback(() => {
    const audio = output.current?.audio ?? audibleContext();
    output.current ??= { audio, speaker: new Speaker(audio, setSpeaking) };
    output.current.speaker.wake();
    audio.resume();
    return output.current;
  }, []);

  useEffect(() => {
    const left = new AbortController();
    whenAnotherSpeaks(output, left.signal, () => output.current?.speaker.hush());
    openVoiceStream("", left.signal, {
      minutes: setMinutes,
      sound: ({ answersId, mp3 }) => output.current?.speaker.add(answersId, fromBase64(mp3)),
      restart: ({ answersId }) => output.current?.speaker.restart(answersId),
      error: () => output.current?.speaker.finish(),
      end({ answersId, problem }) {
        output.current?.speaker.finish(answersId);
        if (!problem) return;
        showError(problem);
        if (output.current && "listening" in document.documentElement.dataset)
          announce(output.current.audio, problem);
      },
    });
    // After a reload, a button that has him answer may be the first tap.
    function hearAnswer({ target }: MouseEvent) {
      if ((target as Element).closest("[data-aloud]")) allowSound().speaker.wake(true);
    }
    addEventListener("click", hearAnswer, { signal: left.signal, capture: true });
    return () => {
      left.abort();
      output.current?.audio.close();
    };
  }, [showError, allowSound]);

  useEffect(() => {
    if (speaking) takeTheFloor(output);
  }, [speaking]);

  async function begin(): Promise<VoiceSession | undefined> {
    const sound = allowSound();
    takeTheFloor(output);
    showError(undefined);
    try {
      return { ...sound, microphone: await openMicrophone() };
    } catch (error) {
      showError(microphoneProblem(error));
    }
  }

  return { minutes, speaking, allowSound, begin, hush: () => output.current?.speaker.hush() };
}

/** Whole seconds since the component appeared. */
export function useElapsed(): number {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => setSeconds(Math.floor((Date.now() - start) / 1000)), 200);
    return () => clearInterval(timer);
  }, []);
  return seconds;
}
