import type { FactView } from "~/domain/memory/facts/kinds";
import { PostForm } from "../form";
import { placeInChat } from "./place-in-chat";

export function FactItem({ fact, name }: { fact: FactView; name: string }) {
  const { id, text, pinned, day, messageId, was, past } = fact;
  const origin = {
    said: "You said this",
    kept: "You said this",
    "kept-his": `${name} said this`,
    added: "You added this",
    corrected: "You corrected this",
  }[fact.source];
  const about = { "aria-describedby": `fact-${id}-text` };
  return (
    <li id={`fact-${id}`} className="fact">
      <div>
        <p className="fact-text" id={`fact-${id}-text`} dir="auto">
          {text} {past === false && <span className="badge">Coming up</span>}
        </p>
        {was && (
          <p className="muted small">
            Before: <s>{was}</s>
          </p>
        )}
        <p className="muted small">
          {origin} on {day}
        </p>
      </div>
      <PostForm action="/memories" intent={pinned ? "unpin" : "pin"} className="fact-actions">
        <input type="hidden" name="id" value={id} />
        <button type="submit" {...about}>
          {pinned ? "Unpin" : "Pin"}
        </button>
        <a href={`/memories?correct=${id}`} {...about}>
          Correct
        </a>
        <a href={`/memories?forget=${id}`} {...about}>
          Forget
        </a>
        {messageId && (
          <a href={placeInChat(messageId)} {...about}>
            In chat
          </a>
        )}
      </PostForm>
    </li>
  );
}
