import { type MouseEvent, memo } from "react";
import type { MediaView, MessageView } from "~/domain/messages/view";
import { MessageVoice } from "../voice/message-voice";
import { messageText } from "./message-text";
import { Notice, type Press } from "./notice";
import { Remembered } from "./quotes";

/** The browser restores no scrolling inside the page, so Back needs an anchor to come to. */
function markPlace({ currentTarget }: MouseEvent) {
  history.replaceState(null, "", `#${currentTarget.closest("li")?.id}`);
}

function Picture({ id, width, height, kind }: MediaView) {
  const alt = kind === "photo" ? "A photo that you sent" : "An AI-generated picture of him";
  return (
    <a href={`/pictures/${id}`} onClick={markPlace}>
      <img src={`/media/${id}?small`} width={width} height={height} loading="lazy" alt={alt} />
    </a>
  );
}

interface MessageProps {
  message: MessageView;
  name: string;
  canSpeak: boolean;
  far: boolean;
  found: boolean;
  autoPlay: boolean;
  onPress: Press | undefined;
}

export const Message = memo(({ message, name, canSpeak, far, found, autoPlay, onPress }: MessageProps) => {
  const { id, sender, text, time, channel, status, media, quotes } = message;
  if (sender === "system") return <Notice message={message} onPress={onPress} />;
  const stamp = `${time}${channel === "sms" ? " · SMS" : ""}${message.edited ? " · edited" : ""}`;
  return (
    <li
      id={`message-${id}`}
      data-sender={sender}
      className={found ? "found" : (status ?? (far ? "far" : undefined))}
    >
      <div className="bubble" dir="auto">
        {media?.map((file) => file.width !== undefined && <Picture key={file.id} {...file} />)}
        {text && <p>{messageText(message)}</p>}
        {(sender === "husband" || media) && (
          <MessageVoice message={message} canSpeak={canSpeak} autoPlay={autoPlay} />
        )}
      </div>
      {quotes && <Remembered id={id} quotes={quotes} name={name} />}
      <a
        className="stamp"
        href={`/chatbot/messages/${id}`}
        aria-label={`${stamp}, from ${sender === "user" ? "you" : name}: options`}
      >
        {stamp}
      </a>
    </li>
  );
});
