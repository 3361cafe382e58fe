import { Button, Checkbox, ErrorSummary, Field, PostForm, TextArea } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";

export function Divorce({
  name,
  marriage,
  paidUntil,
}: {
  name?: string;
  marriage: string;
  paidUntil?: string;
}) {
  const { field, problems } = useServerForm();
  const back = name ? "/chatbot" : "/settings";
  return (
    <Sheet title={name ? "Are you sure you want to end our marriage?" : "Erase your data?"} closeTo={back}>
      <div className="prose">
        <p>
          This erases{" "}
          {name
            ? `${name}, your conversation, his memories, and every photo and recording`
            : "what you have stored here"}
          , and signs you out. It cannot be undone.
        </p>
        {paidUntil && (
          <p>
            Any subscription stops renewing. Your paid days last until <strong>{paidUntil}</strong>, and you
            can use them with a new husband unless you delete your account.
          </p>
        )}
        <p className="small muted">
          The <a href="/privacy">privacy page</a> lists the few records that remain.
        </p>
      </div>
      <a className="button secondary" href="/export">
        Export my data first
      </a>
      <PostForm className="stack" marriage={marriage}>
        <ErrorSummary problems={problems} />
        <Field
          {...field("confirmation")}
          label="Type CONFIRM_DIVORCE to go on"
          autoComplete="off"
          autoCapitalize="characters"
          spellCheck={false}
          required
        />
        <TextArea
          {...field("reason")}
          label="Reason (optional)"
          hint="Kept without your name or account."
          rows={2}
        />
        <Checkbox {...field("deleteAccount")} label="Also delete my account" />
        <Button look="danger">Yes, I'm Sure</Button>
        <a className="button secondary" href={back}>
          {name ? "No, Stay Married" : "No, Keep It"}
        </a>
      </PostForm>
    </Sheet>
  );
}
