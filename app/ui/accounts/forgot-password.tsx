import { Alert } from "../alert";
import { Button, ErrorSummary, PostForm } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";
import { CarryEmail } from "./carry-email";
import { EmailField } from "./email-field";

export function ForgotPassword({ obstacle }: { obstacle?: string }) {
  const { field, problems } = useServerForm();
  return (
    <Sheet title="Reset Password" closeTo="/login">
      {obstacle ? (
        <Alert>{obstacle}</Alert>
      ) : (
        <PostForm className="stack">
          <p className="muted">
            If this address has an account, we will send it a link that works for one hour.
          </p>
          <ErrorSummary problems={problems} />
          <EmailField {...field("email")} />
          <Button>Send Reset Link</Button>
        </PostForm>
      )}
      <CarryEmail />
    </Sheet>
  );
}
