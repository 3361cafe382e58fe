import { Button, ErrorSummary, Field, PostForm } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";

export function EnterConsole() {
  const { field, problems } = useServerForm();
  return (
    <Sheet title="Enter the console" closeTo="/settings">
      <PostForm className="stack">
        <p className="muted">
          It stays open for an hour, in this browser alone. What you do in it is recorded.
        </p>
        <ErrorSummary problems={problems} />
        <Field
          {...field("password")}
          label="Your password"
          type="password"
          autoComplete="current-password"
          required
        />
        <Field
          {...field("code")}
          label="One-time code"
          hint="The six digits in your authenticator app."
          inputMode="numeric"
          autoComplete="one-time-code"
          required
        />
        <Button>Enter</Button>
      </PostForm>
    </Sheet>
  );
}
