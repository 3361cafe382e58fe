import type { ReactNode } from "react";
import type { Formatted } from "~/domain/messages/view";
import { InlineStyle } from "../inline-script";
import { messageText } from "./message-text";

export function PendingReply({ id, name, words }: { id: number; name: string; words?: Formatted }) {
  return (
    <li id={`message-${id}`} data-sender="husband" className="pending" aria-busy>
      <div className="bubble" dir="auto">
        {words?.text ? <p>{messageText(words)}</p> : <span className="dots" />}
        <noscript>
          <iframe src={`/chatbot/reply/${id}`} title={`${name}'s reply`} />
        </noscript>
      </div>
      <span className="stamp">{`${name} is typing`}</span>
    </li>
  );
}

interface RefreshProps {
  refreshes: number;
  mode: string;
}

const address = ({ refreshes, mode }: RefreshProps) =>
  `/chatbot?refresh=${refreshes}${mode === "voice" ? "&mode=voice" : ""}`;

/** Meanwhile a link stands in for the composer, since the reload would wipe any typing. */
function Refresh({ seconds, to, children }: { seconds: number; to: string; children: ReactNode }) {
  return (
    <noscript>
      <meta httpEquiv="refresh" content={`${seconds};url=${to}`} />
      <InlineStyle css=".chat .chat-footer .compose{display:none}" />
      {children}
    </noscript>
  );
}

/** A refresh waits for the reply's iframe to finish loading, so the page reloads as the reply ends. */
export function RefreshWhenDone({ refreshes, mode }: RefreshProps) {
  const next = address({ refreshes: refreshes + 1, mode });
  return (
    <Refresh seconds={refreshes === 0 ? 0 : 2} to={next}>
      <a className="button quiet" href={next}>
        Show his reply
      </a>
    </Refresh>
  );
}

const MOST_PICTURE_REFRESHES = 40;

export function RefreshForPicture({ refreshes, mode }: RefreshProps) {
  const next = address({ refreshes: refreshes + 1, mode });
  // In Voice mode each reload would start his answer again.
  if (mode === "voice" || refreshes >= MOST_PICTURE_REFRESHES) {
    return (
      <noscript>
        <a className="button quiet" href={next}>
          See if the picture is ready
        </a>
      </noscript>
    );
  }
  return (
    <Refresh seconds={3} to={next}>
      <a className="button quiet" href={address({ refreshes: MOST_PICTURE_REFRESHES, mode })}>
        Write to him while you wait
      </a>
    </Refresh>
  );
}
