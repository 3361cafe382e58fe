import type { QuoteView } from "~/domain/messages/view";
import { placeInChat } from "../memory/place-in-chat";

export function QuoteList({ quotes, name }: { quotes: QuoteView[]; name: string }) {
  return (
    <ul className="quotes">
      {quotes.map(({ messageId, factId, text, day, his }) => (
        <li key={messageId ?? `fact-${factId}`}>
          <a href={messageId ? placeInChat(messageId) : `/memories#fact-${factId}`}>
            <small>{`${his ? name : factId ? "Your note" : "You"} · ${day}`}</small>
            <q dir="auto">{text}</q>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Only the latest replies carry their quotes, which keeps the page light. The others' are a link away. */
export function Remembered({ id, quotes, name }: { id: number; quotes: QuoteView[]; name: string }) {
  return (
    <details className="remembered">
      <summary>What he remembered</summary>
      {quotes.length > 0 ? (
        <QuoteList quotes={quotes} name={name} />
      ) : (
        <a className="button quiet" href={`/chatbot/messages/${id}`}>
          Show the quotes
        </a>
      )}
    </details>
  );
}
