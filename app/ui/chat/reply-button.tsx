import type { MessageView } from "~/domain/messages/view";
import { Button } from "../form";
import { Icon } from "../icon";
import { CHAT_FORM, WITH_TYPED_TEXT } from "./chat-form";

function buttonFor(messages: MessageView[]) {
  if (messages.some(({ status }) => status === "pending")) return { intent: "stop", label: "Stop", id: 0 };
  const last = messages.filter(({ sender, kind }) => sender !== "system" && kind !== "picture").at(-1);
  if (!last || last.kind) return undefined;
  const unanswered = last.sender === "user" || last.status === "failed";
  return { intent: "regenerate", label: unanswered ? "Retry" : "Regenerate", id: last.id };
}

interface ReplyButtonProps {
  messages: MessageView[];
  onPress(fields: { intent: string; id: string }): void;
}

export function ReplyButton({ messages, onPress }: ReplyButtonProps) {
  const button = buttonFor(messages);
  if (!button) return null;
  const { intent, label, id } = button;
  return (
    <div className="reply-button">
      <input type="hidden" name="id" value={id} form={CHAT_FORM} />
      <Button
        look="quiet"
        name="intent"
        value={intent}
        {...WITH_TYPED_TEXT}
        onClick={(event) => {
          event.preventDefault();
          onPress({ intent, id: String(id) });
        }}
      >
        <Icon name={intent === "stop" ? "stop" : "redo"} />
        {label}
      </Button>
    </div>
  );
}
