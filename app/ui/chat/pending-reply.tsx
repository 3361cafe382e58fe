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

/**
 * A refresh waits for the reply's iframe to finish loading, so the page reloads as the reply ends.
 * Meanwhile a link stands in for the composer, since the reload would wipe any typing.
 */
export function RefreshWhenDone({ refreshes, mode }: { refreshes: number; mode: string }) {
  const next = `/chatbot?refresh=${refreshes + 1}${mode === "voice" ? "&mode=voice" : ""}`;
  return (
    <noscript>
      <meta httpEquiv="refresh" content={`${refreshes === 0 ? 0 : 2};url=${next}`} />
      <InlineStyle css=".chat .chat-footer .compose{display:none}" />
      <a className="button quiet" href={next}>
        Show his reply
      </a>
    </noscript>
  );
}
