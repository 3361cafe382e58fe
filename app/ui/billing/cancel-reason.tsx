import { CANCEL_CHOICES } from "~/domain/billing/cancel-choices";
import { Button, PostForm, TextArea } from "../form";
import { useServerForm } from "../use-server-form";

export function CancelReason() {
  const { field } = useServerForm({ intent: "reason" });
  const { name, id, defaultValue } = field("choice");
  return (
    <PostForm intent="reason" action="/subscription" className="stack">
      <fieldset id={id}>
        <legend>Would you like to tell us why you cancelled? (optional)</legend>
        {Object.entries(CANCEL_CHOICES).map(([choice, label]) => (
          <label className="check" key={choice}>
            <input type="radio" name={name} value={choice} defaultChecked={choice === defaultValue} />
            {label}
          </label>
        ))}
      </fieldset>
      <TextArea
        {...field("note")}
        label="In your own words"
        hint="Kept without your name or account. Your answer changes nothing about the cancellation."
        rows={2}
        dir="auto"
      />
      <div className="row">
        <Button look="secondary">Send</Button>
        <Button look="quiet" name="skip" value="on">
          No thanks
        </Button>
      </div>
    </PostForm>
  );
}
