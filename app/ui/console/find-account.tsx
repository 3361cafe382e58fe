import { Button, ErrorSummary, Field, PostForm } from "../form";
import { useServerForm } from "../use-server-form";
import { ConsoleFrame } from "./frame";

export function FindAccount() {
  const { field, problems } = useServerForm();
  return (
    <ConsoleFrame>
      <PostForm className="card stack find">
        <ErrorSummary problems={problems} />
        <Field
          {...field("who")}
          label="Find an account"
          hint="An email address, a phone number, an account id, or the reference of an order, checkout or payment."
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          required
        />
        <Button>Look up</Button>
        <p className="small muted">You will see no chat text. The look-up is recorded, with your name.</p>
      </PostForm>
    </ConsoleFrame>
  );
}
