import { type MouseEvent, useEffect, useState } from "react";
import type { MessageView } from "~/domain/messages/view";
import { WITH_TYPED_TEXT } from "../chat/chat-form";
import { NETWORK_ERROR } from "../network";
import { audibleContext } from "./audio-session";
import { Player } from "./player";

interface MessageVoiceProps {
  message: MessageView;
  canSpeak: boolean;
  autoPlay: boolean;
}

export function MessageVoice({ message, canSpeak, autoPlay }: MessageVoiceProps) {
  const { id, sender, text, channel, status, media } = message;
  const [playing, setPlaying] = useState<AbortController>();
  const [state, setState] = useState<{ sounding?: boolean; problem?: string }>({});
  useEffect(() => () => playing?.abort(), [playing]);

  const stored = media?.find(({ kind }) => kind === "speech" || kind === "recording");
  if (sender === "user")
    return stored ? (
      <Player src={`/media/${stored.id}`} label="Your recording" seconds={stored.seconds} />
    ) : null;
  if (status) return null;

  const address = `/voice/messages/${id}`;
  // A spoken reply's address answers as soon as the sound is made, so its player need not wait.
  if ((stored || channel === "voice") && !playing)
    return <Player src={address} label="His voice" seconds={stored?.seconds} autoPlay={autoPlay} />;
  if (!canSpeak || !/[\p{L}\p{N}]/u.test(text)) return null;

  async function toggle(event: MouseEvent<HTMLButtonElement>) {
    event.preventDefault();
    if (playing) return setPlaying(undefined);
    const form = new URLSearchParams({ csrf: event.currentTarget.form?.csrf.value });
    const controller = new AbortController();
    const audio = audibleContext();
    setPlaying(controller);
    setState({});
    const problem = await import("./play-message")
      .then(({ playMessage }) =>
        playMessage(audio, id, form, controller.signal, () => setState({ sounding: true })),
      )
      .catch(() => NETWORK_ERROR);
    audio.close();
    setState({ problem });
    setPlaying((current) => (current === controller ? undefined : current));
  }

  return (
    <>
      <button
        type="submit"
        {...WITH_TYPED_TEXT}
        formAction={address}
        className="listen"
        aria-label={playing ? "Stop" : "Listen"}
        data-state={playing && (state.sounding ? "playing" : "loading")}
        onClick={toggle}
      />
      {state.problem && <p role="alert">{state.problem}</p>}
    </>
  );
}
