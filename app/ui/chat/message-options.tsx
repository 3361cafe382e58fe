import type { Formatted, QuoteView } from "~/domain/messages/view";
import { Button, ErrorSummary, PostForm, TextArea } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";
import { messageText } from "./message-text";
import { QuoteList } from "./quotes";
import { ReplyOptions, type Steerable } from "./reply-options";

interface MessageOptionsProps extends Formatted {
  id: number;
  closeTo: string;
  /** Whether it is the transcript of a recording. */
  recorded: boolean;
  /** His name, when the message is his. */
  from?: string;
  /** Whether it is the user's last message. */
  editable: boolean;
  /** Present for words that he really said. */
  reply?: Steerable;
  quotes: QuoteView[];
  formKey: string;
}

export function MessageOptions({
  id,
  closeTo,
  recorded,
  text,
  marks,
  from,
  editable,
  reply,
  quotes,
  formKey,
}: MessageOptionsProps) {
  const { field, problems } = useServerForm({ intent: "edit", defaults: { message: text } });
  const deleting = useServerForm({ intent: "delete" });
  return (
    <Sheet title={from ? `From ${from}` : "Your message"} closeTo={closeTo}>
      <ErrorSummary problems={[...problems, ...deleting.problems]} />
      {editable ? (
        <PostForm intent="edit" className="stack">
          <input type="hidden" name="key" value={formKey} />
          <TextArea
            {...field("message")}
            label="Edit message"
            hint={`He will answer it afresh.${recorded ? " It is sent as text, and your recording is erased." : ""}`}
            rows={4}
          />
          <Button>Resend</Button>
        </PostForm>
      ) : (
        text && <p className="alert">{messageText({ text, marks })}</p>
      )}
      {from && quotes.length > 0 && (
        <section className="stack">
          <h2>What he remembered</h2>
          <QuoteList quotes={quotes} name={from} />
        </section>
      )}
      {reply && <ReplyOptions {...reply} />}
      {text && (reply || !from) && (
        <PostForm action="/memories" intent="remember" className="stack">
          <input type="hidden" name="messageId" value={id} />
          <Button look="secondary">Remember this</Button>
        </PostForm>
      )}
      <details className="fold">
        <summary>Delete this message</summary>
        <PostForm intent="delete" className="stack">
          <p>This also erases whatever he learned from it, and cannot be undone.</p>
          <Button look="danger">Yes, delete it</Button>
        </PostForm>
      </details>
    </Sheet>
  );
}
