import { Alert } from "../alert";
import { Button, ErrorSummary, Field, PostForm } from "../form";
import { PendingLabels } from "../inline-script";
import { Heading, Page } from "../page";
import { useServerForm } from "../use-server-form";
import { CarryEmail } from "./carry-email";
import { EmailField } from "./email-field";

function ContinueAs({ email }: { email: string }) {
  return (
    <div className="card stack">
      <PostForm intent="continue" className="stack">
        <Button pending="Loading your perfect husband...">Continue as {email}</Button>
      </PostForm>
      <PostForm action="/logout" className="stack">
        <Button look="quiet">Or logout and login as different user</Button>
      </PostForm>
    </div>
  );
}

export function Login({ signedInAs, confirmsEmail }: { signedInAs?: string; confirmsEmail: boolean }) {
  const { field, problems } = useServerForm();
  return (
    <Page>
      <Heading title="Welcome Back">Log in to pick up where you left off.</Heading>
      {signedInAs && problems.length === 0 ? (
        <ContinueAs email={signedInAs} />
      ) : (
        <PostForm className="card stack">
          <ErrorSummary problems={problems} />
          {confirmsEmail && problems.some(({ message }) => message.includes("confirm your account")) && (
            <Alert>
              <a href="/auth/resend">Send the link again, or correct the address</a>
            </Alert>
          )}
          <EmailField {...field("email")} autoComplete="username" />
          <Field
            {...field("password")}
            label="Password"
            type="password"
            autoComplete="current-password"
            required
          />
          <Button pending="Connecting to service...">Login</Button>
          <a className="button quiet" href="/forgot-password">
            Forgot Password?
          </a>
        </PostForm>
      )}
      {!signedInAs && (
        <a className="button secondary" href="/signup">
          Create Account
        </a>
      )}
      <PendingLabels />
      <CarryEmail />
    </Page>
  );
}
