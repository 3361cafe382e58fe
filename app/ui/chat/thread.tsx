import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { Formatted, MessagePage, MessageView } from "~/domain/messages/view";
import type { ChatData } from "./chat-data";
import { Message } from "./message";
import type { Press } from "./notice";
import { PendingReply } from "./pending-reply";
import { Avatar } from "./portrait";
import type { Queued } from "./use-outbox";

const AT_THE_BOTTOM = 40;
const useBeforePaint = typeof document === "undefined" ? useEffect : useLayoutEffect;

/** The thread is laid out from the bottom, so it follows new words by itself. Further up, hold it still. */
function useReadingPosition(sending: number) {
  const thread = useRef<HTMLElement>(null);
  const height = useRef(0);
  useBeforePaint(() => {
    const element = thread.current as HTMLElement;
    const grown = element.scrollHeight - height.current;
    if (height.current && grown && element.scrollTop < -AT_THE_BOTTOM) element.scrollTop -= grown;
    height.current = element.scrollHeight;
  });
  // On Back a browser restores the page's scrolling in place of going to the anchor, and the page has none.
  useEffect(() => {
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (arrival?.type === "back_forward") document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, []);
  useEffect(() => {
    if (sending > 0) thread.current?.scrollTo(0, 0);
  }, [sending]);
  return thread;
}

/** In pixels and characters. The guess must err low, or the first paint would leave a gap. */
const PHONE = { threadHeight: 760, oneLineMessage: 60, line: 23, lineLength: 50 };

/** How many of the messages surely lie above a phone's screen. */
function countFar(messages: MessageView[]): number {
  let room = PHONE.threadHeight;
  const firstInSight = messages.findLastIndex(({ text }) => {
    room -= PHONE.oneLineMessage + PHONE.line * Math.floor(text.length / PHONE.lineLength);
    return room <= 0;
  });
  return Math.max(0, firstInSight);
}

function Unsent({ item: { message, image, audio, waiting } }: { item: Queued }) {
  return (
    <li data-sender="user" className="unsent">
      <div className="bubble" dir="auto">
        {(image || audio) && <em>{image ? "Photo" : "Voice message"}</em>}
        {message && <p>{message}</p>}
      </div>
      <span className="stamp">{waiting ? "Not sent yet. Waiting for a connection…" : "Sending…"}</span>
    </li>
  );
}

interface ThreadProps {
  data: ChatData;
  page: MessagePage;
  writing: Formatted & { replyId: number };
  queued: Queued[];
  onPress: Press;
  /** The buttons under the last message. */
  children: ReactNode;
}

export function Thread({ data, page, writing, queued, onPress, children }: ThreadProps) {
  const { him } = data;
  const { messages } = page;
  const thread = useReadingPosition(queued.length);
  const far = countFar(data.page.messages);
  const empty = !data.browsing && queued.length === 0 && messages.every(({ sender }) => sender === "system");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard needs focus here to scroll
    <section className="thread" ref={thread} tabIndex={0} aria-label="Conversation">
      <div>
        {page.hasOlder && (
          <a className="button quiet" href={`/chatbot?before=${messages[0]?.id}`}>
            Older messages
          </a>
        )}
        {empty && (
          <div className="empty">
            <Avatar him={him} />
            <h2>Start Your Conversation</h2>
            <p>{him.biography}</p>
          </div>
        )}
        <ol>
          {messages.flatMap((message, index) => [
            message.day !== messages[index - 1]?.day && (
              <li key={`day-${message.id}`} className="day">
                {message.day}
              </li>
            ),
            message.status === "pending" ? (
              <PendingReply
                key={message.id}
                id={message.id}
                name={him.name}
                words={writing.replyId === message.id ? writing : undefined}
              />
            ) : (
              <Message
                key={message.id}
                message={message}
                name={him.name}
                canSpeak={data.speech && data.hasAccess}
                far={index < far}
                found={message.id === data.found}
                autoPlay={message.id === data.play}
                onPress={data.browsing ? undefined : onPress}
              />
            ),
          ])}
          {queued.map((item) => (
            <Unsent key={item.key} item={item} />
          ))}
        </ol>
        {page.hasNewer && (
          <a
            className="button quiet"
            href={`/chatbot?around=${messages.at(-1)?.id ?? 0}#message-${messages.at(-1)?.id}`}
          >
            Newer messages
          </a>
        )}
        {children}
      </div>
    </section>
  );
}
