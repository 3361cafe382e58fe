import { useEffect, useRef, useState } from "react";
import type { ChatControls } from "../chat/chat-data";
import { Icon } from "../icon";
import { allowAnnouncements, announce } from "./announce";
import { CallPanel } from "./call-panel";
import { Recorder } from "./recorder";
import { MinutesLine, RECORDING_TYPES } from "./recording-form";
import { useVoiceSession, type VoiceSession } from "./use-voice-session";

const MINUTES_ENDED = "The call has ended, because today's voice minutes are used up. You can still type.";

type Activity = { kind: "recording" | "call"; session: VoiceSession } | { kind: "opening" | "done" };

export function LiveComposer({ chat }: { chat: ChatControls }) {
  const voice = useVoiceSession(chat);
  const [activity, setActivity] = useState<Activity>();
  const [file, setFile] = useState<File>();
  const recordButton = useRef<HTMLButtonElement>(null);
  const noMinutes = voice.minutes?.secondsLeft === 0;

  useEffect(() => {
    if (activity?.kind === "done") recordButton.current?.focus();
  }, [activity]);

  // His last answer is heard to its end first.
  useEffect(() => {
    if (!noMinutes || activity?.kind !== "call" || voice.speaking) return;
    announce(activity.session.audio, MINUTES_ENDED);
    setActivity({ kind: "done" });
  }, [noMinutes, activity, voice.speaking]);

  async function start(kind: "recording" | "call") {
    if (activity?.kind === "opening") return;
    setActivity({ kind: "opening" });
    if (kind === "call") allowAnnouncements();
    const session = await voice.begin();
    setActivity(session && { kind, session });
  }

  function finish(audio?: Blob) {
    if (audio) {
      voice.allowSound();
      voice.hush();
      chat.send({ audio });
    }
    setFile(undefined);
    setActivity({ kind: "done" });
  }

  function controls() {
    if (activity?.kind === "recording") return <Recorder session={activity.session} onDone={finish} />;
    if (activity?.kind === "call") {
      const hangUp = () => {
        voice.hush();
        finish();
      };
      return <CallPanel chat={chat} session={activity.session} speaking={voice.speaking} hangUp={hangUp} />;
    }
    if (file) {
      return (
        <div className="voice-bar">
          <button type="button" className="icon-button" aria-label="Cancel" onClick={() => finish()}>
            <Icon name="close" />
          </button>
          <p>{file.name}</p>
          <button type="button" className="icon-button send" aria-label="Send" onClick={() => finish(file)}>
            <Icon name="send" />
          </button>
        </div>
      );
    }
    return (
      <div className="voice-choices">
        <button
          type="button"
          ref={recordButton}
          className="button"
          disabled={noMinutes}
          onClick={() => start("recording")}
        >
          <Icon name="microphone" />
          Record
        </button>
        {voice.speaking ? (
          <button type="button" className="button secondary" onClick={voice.hush}>
            <Icon name="stop" />
            Quiet
          </button>
        ) : (
          <button
            type="button"
            className="button secondary"
            disabled={noMinutes}
            onClick={() => start("call")}
          >
            <Icon name="call" />
            Call
          </button>
        )}
        <label className="icon-button voice-file">
          <Icon name="attach" />
          <input
            type="file"
            name="audio"
            accept={RECORDING_TYPES}
            aria-label="Choose a recording"
            onChange={(event) => setFile(event.target.files?.[0])}
          />
        </label>
      </div>
    );
  }

  return (
    <>
      {controls()}
      <MinutesLine minutes={voice.minutes} />
    </>
  );
}
