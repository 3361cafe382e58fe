import { useEffect, useRef, useState } from "react";
import type { ChatControls } from "../chat/chat-data";
import { Avatar } from "../chat/portrait";
import { Icon } from "../icon";
import { useSite } from "../site";
import { announce } from "./announce";
import type { Turn } from "./call";
import { clockTime } from "./durations";
import { closeMicrophone } from "./microphone";
import { useElapsed, type VoiceSession } from "./use-voice-session";

interface CallPanelProps {
  chat: ChatControls;
  session: VoiceSession;
  speaking: boolean;
  hangUp(): void;
}

function owesAnswer({ messages }: ChatControls): boolean {
  const last = messages.findLast(({ sender }) => sender === "husband");
  return last?.status === "pending" || (last?.channel === "voice" && !last.media);
}

/** It sits under the conversation, which goes on showing his words and any notice. */
export function CallPanel({ chat, session, speaking, hangUp }: CallPanelProps) {
  const { him } = chat.data;
  const { csrf } = useSite();
  const seconds = useElapsed();
  const [turn, setTurn] = useState<Turn>();
  // The page learns of a turn a moment after the call does.
  const [unshownId, setUnshownId] = useState<number>();
  if (unshownId && chat.messages.some(({ id }) => id >= unshownId)) setUnshownId(undefined);
  const [muted, setMuted] = useState(false);
  const endButton = useRef<HTMLButtonElement>(null);
  const latest = useRef({ chat, hangUp });
  latest.current = { chat, hangUp };

  useEffect(() => {
    const ended = new AbortController();
    const page = {
      onTurn: setTurn,
      onSent: setUnshownId,
      onProblem(problem?: string) {
        latest.current.chat.showError(problem);
        if (problem && !ended.signal.aborted) announce(session.audio, problem);
      },
      onUnsent: (audio: Blob) => latest.current.chat.send({ audio }),
      hangUp: () => ended.signal.aborted || latest.current.hangUp(),
    };
    endButton.current?.focus();
    import("./call")
      .then(({ runCall }) => runCall({ ...session, ...page, csrf, signal: ended.signal }))
      .catch(() => {
        page.onProblem("The call could not start. Please check your connection and try again.");
        page.hangUp();
      });
    return () => {
      ended.abort();
      closeMicrophone(session.microphone);
      session.speaker.resume();
    };
  }, [session, csrf]);

  useEffect(() => {
    for (const track of session.microphone.getTracks()) track.enabled = !muted;
  }, [session, muted]);

  const failed = chat.messages.findLast(({ status }) => status === "failed");
  const announcedId = useRef(failed?.id ?? 0);
  useEffect(() => {
    if (!failed || failed.id <= announcedId.current) return;
    announcedId.current = failed.id;
    announce(session.audio, failed.text);
  }, [failed, session]);

  function endInSilence() {
    session.speaker.silence();
    window.speechSynthesis?.cancel();
    hangUp();
  }

  const thinking = turn === "sending" || (turn === "listening" && (unshownId || owesAnswer(chat)));
  const state = speaking ? "speaking" : thinking ? "thinking" : muted ? "muted" : (turn ?? "connecting");
  const label = {
    connecting: "Connecting…",
    listening: "Listening…",
    talking: "He can hear you",
    sending: "Thinking…",
    thinking: "Thinking…",
    speaking: "Speaking…",
    muted: "You are muted",
  }[state];

  return (
    <section className="call" data-state={state} aria-label={`Call with ${him.name}`}>
      <Avatar him={him} />
      <p>
        <strong>{label}</strong>
        <span role="timer">{clockTime(seconds)}</span>
      </p>
      <button
        type="button"
        className="icon-button mute"
        aria-label="Mute"
        aria-pressed={muted}
        onClick={() => setMuted(!muted)}
      >
        <Icon name="microphone" />
      </button>
      <button
        type="button"
        ref={endButton}
        className="icon-button hang-up"
        aria-label="End call"
        onClick={endInSilence}
      >
        <Icon name="call" />
      </button>
    </section>
  );
}
