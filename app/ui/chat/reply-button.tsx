import type { MouseEvent } from "react";
import type { MessageView } from "~/domain/messages/view";
import { Button } from "../form";
import { Icon } from "../icon";
import { CHAT_FORM, WITH_TYPED_TEXT } from "./chat-form";
import type { Press } from "./notice";

interface ReplyButtonProps {
  messages: MessageView[];
  /** The page does not play his answers. */
  silent: boolean;
  onPress: Press;
}

export function ReplyButton({ messages, silent, onPress }: ReplyButtonProps) {
  const replying = messages.some(({ status }) => status === "pending");
  const last = messages.filter(({ sender, kind }) => sender !== "system" && kind !== "picture").at(-1);
  if (!last) return null;
  const id = String(last.id);
  const answered = !replying && last.sender === "husband" && !last.status;
  const [shown = 1, count = 1] = (answered && last.version) || [];
  const posting = (name: string, value: string | number) => ({
    ...WITH_TYPED_TEXT,
    name,
    value,
    onClick(event: MouseEvent) {
      event.preventDefault();
      onPress({ id, silent: silent ? "on" : "", [name]: String(value) });
    },
  });
  const step = (label: string, to: number) => (
    <Button
      look="quiet"
      aria-label={`${label} version`}
      disabled={to < 1 || to > count}
      {...posting("version", to)}
    >
      <Icon name="back" />
    </Button>
  );
  return (
    <div className="reply-button">
      <input type="hidden" name="id" value={id} form={CHAT_FORM} />
      {silent && <input type="hidden" name="silent" value="on" form={CHAT_FORM} />}
      {count > 1 && (
        <span className="versions">
          {step("Previous", shown - 1)}
          {`${shown}/${count}`}
          {step("Next", shown + 1)}
        </span>
      )}
      {(replying || !last.kind) && (
        <Button
          look="quiet"
          data-aloud={replying ? undefined : ""}
          {...posting("intent", replying ? "stop" : "regenerate")}
        >
          <Icon name={replying ? "stop" : "redo"} />
          {replying ? "Stop" : answered ? "Regenerate" : "Retry"}
        </Button>
      )}
      {answered && (
        <a className="button quiet" href={`/chatbot/messages/${id}`}>
          Edit or rate
        </a>
      )}
    </div>
  );
}
