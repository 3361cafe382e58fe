import type { Formatted } from "~/domain/messages/view";
import { Button, ErrorSummary, PostForm, TextArea } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";
import { messageText } from "./message-text";

interface MessageOptionsProps extends Formatted {
  id: number;
  /** His name, when the message is his. */
  from?: string;
  editable: boolean;
  formKey: string;
}

export function MessageOptions({ id, text, marks, from, editable, formKey }: MessageOptionsProps) {
  const { field, problems } = useServerForm({ defaults: { message: text } });
  return (
    <Sheet title={from ? `From ${from}` : "Your message"} closeTo="/chatbot">
      <ErrorSummary problems={problems} />
      {editable ? (
        <PostForm intent="edit" className="stack">
          <input type="hidden" name="key" value={formKey} />
          <TextArea {...field("message")} label="Edit message" hint="He will answer it afresh." rows={4} />
          <Button>Resend</Button>
        </PostForm>
      ) : (
        text && <p className="alert">{messageText({ text, marks })}</p>
      )}
      {text && !from && (
        <PostForm action="/memories" intent="remember" className="stack">
          <input type="hidden" name="messageId" value={id} />
          <Button look="secondary">Remember this</Button>
        </PostForm>
      )}
      <PostForm intent="delete" className="stack">
        <Button look="danger">Delete this message</Button>
      </PostForm>
      <p className="small muted">Deleting it also erases whatever he learned from it.</p>
    </Sheet>
  );
}
