import type { FactView } from "~/domain/memory/facts/kinds";
import { Button, ErrorSummary, PostForm, TextArea } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";

export function CorrectFact({ fact }: { fact: FactView }) {
  const { field, problems } = useServerForm({ defaults: { text: fact.text } });
  const back = `/memories#fact-${fact.id}`;
  return (
    <Sheet title="Correct this memory" closeTo={back}>
      <PostForm intent="correct" className="stack">
        <input type="hidden" name="id" value={fact.id} />
        <ErrorSummary problems={problems} />
        <TextArea
          {...field("text")}
          label="What should he remember?"
          rows={3}
          hint="He will no longer be shown the old version, nor the message it came from."
        />
        <div className="row">
          <Button>Save</Button>
          <a className="button secondary" href={back}>
            Cancel
          </a>
        </div>
      </PostForm>
    </Sheet>
  );
}

export function ForgetFact({ fact, name }: { fact: FactView; name: string }) {
  const { problems } = useServerForm();
  const back = `/memories#fact-${fact.id}`;
  return (
    <Sheet title="Forget this?" closeTo={back}>
      <PostForm intent="forget" className="stack">
        <input type="hidden" name="id" value={fact.id} />
        <ErrorSummary problems={problems} />
        <blockquote className="fact-text" dir="auto">
          {fact.text}
        </blockquote>
        <p>
          {fact.messageId
            ? `${name} will never be shown this again, nor the message it came from, his reply to that, or other messages that repeat it.`
            : `${name} will never be shown this again, nor any message that repeats it.`}
        </p>
        <p className="muted">
          Those messages stay in your chat until you delete them. Forgetting cannot be undone, but you can
          always tell him again.
        </p>
        <div className="row">
          <Button look="danger">Forget</Button>
          <a className="button secondary" href={back}>
            Keep it
          </a>
        </div>
      </PostForm>
    </Sheet>
  );
}
