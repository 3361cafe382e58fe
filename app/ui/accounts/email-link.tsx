import { Alert } from "../alert";
import { Button, ErrorSummary, PostForm } from "../form";
import { PendingLabels } from "../inline-script";
import { Heading, Page } from "../page";
import { useServerForm } from "../use-server-form";
import { NewPassword } from "./new-password";

export type LinkState =
  | { step: "confirm" | "reset" }
  | { step: "confirmed"; next: string }
  | { step: "failed"; forPassword: boolean; message: string };

const ToLogin = ({ look = "" }) => (
  <a className={`button ${look}`} href="/login">
    Go to Login
  </a>
);

export function EmailLink({ state }: { state: LinkState }) {
  const { field, problems } = useServerForm();
  switch (state.step) {
    case "confirm":
      return (
        <Page>
          <Heading title="Confirming Email">One tap, so that we know it was you who opened the link.</Heading>
          <PostForm className="card stack">
            <Button pending="Confirming...">Confirm my email</Button>
            <PendingLabels />
            <ToLogin look="quiet" />
          </PostForm>
        </Page>
      );
    case "reset":
      return (
        <Page>
          <Heading title="Choose a new password">This signs you out on every other device.</Heading>
          <PostForm className="card stack">
            <ErrorSummary problems={problems} />
            <NewPassword field={field} label="New Password" />
            <Button pending="Saving...">Save new password</Button>
            <PendingLabels />
          </PostForm>
        </Page>
      );
    case "confirmed":
      return (
        <Page>
          <Heading title="Email Confirmed!">Thank you. We will take you on in a moment.</Heading>
          {state.next === "/login" ? (
            <ToLogin />
          ) : (
            <a className="button" href={state.next}>
              Continue
            </a>
          )}
        </Page>
      );
    case "failed":
      return (
        <Page>
          <Heading title={state.forPassword ? "This link no longer works" : "Confirmation Failed"}>
            A link works only once, and only for a while.
          </Heading>
          <div className="card stack">
            <Alert tone="bad">{state.message}</Alert>
            <ToLogin />
            {!state.forPassword && (
              <a className="button quiet" href="/auth/resend">
                Send a new confirmation link
              </a>
            )}
            <a className="button quiet" href="/forgot-password">
              Send a new password link
            </a>
          </div>
        </Page>
      );
  }
}
