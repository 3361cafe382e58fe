import type { MessageView } from "~/domain/messages/view";
import { Button } from "../form";
import { WITH_TYPED_TEXT } from "./chat-form";
import { messageText } from "./message-text";

/** Posts a button's field without leaving the page. Without it, the button submits its form. */
export type Press = (fields: Record<string, string>) => void;

/** What the product says in its own voice, with the button that goes with it. */
export function Notice({ message, onPress }: { message: MessageView; onPress: Press | undefined }) {
  const { id, kind, card } = message;
  const text = messageText(message, "system");
  const button = (name: string, look: "quiet" | "secondary", label: string) => (
    <Button
      look={look}
      name={name}
      value={id}
      {...WITH_TYPED_TEXT}
      onClick={(event) => {
        if (onPress) event.preventDefault();
        onPress?.({ [name]: String(id) });
      }}
    >
      {label}
    </Button>
  );
  return (
    <li id={`message-${id}`} data-sender="system" className={kind} data-card={card}>
      {card === "dismissed" ? (
        <details>
          <summary>Helpline note, put away</summary>
          {text}
        </details>
      ) : (
        text
      )}
      {kind === "referral" && card !== "dismissed" && button("dismiss", "quiet", "That's not what I meant")}
      {card === "offer" && button("makePicture", "secondary", "Make the picture")}
      {card === "checkIns" && (
        <a className="button secondary" href="/check-ins">
          Choose check-ins
        </a>
      )}
    </li>
  );
}
