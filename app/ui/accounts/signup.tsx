import { Alert } from "../alert";
import { Button, ErrorSummary, Field, PostForm } from "../form";
import { PendingLabels } from "../inline-script";
import { Heading, Page } from "../page";
import { useServerForm } from "../use-server-form";
import { EmailField } from "./email-field";
import { NewPassword } from "./new-password";

export function Signup({ closed }: { closed?: string }) {
  const { field, problems } = useServerForm();
  return (
    <Page>
      <Heading title="Create Account">A minute from now, you can start dreaming him up.</Heading>
      <PostForm className="card stack">
        {closed && problems.length === 0 && <Alert tone="bad">{closed}</Alert>}
        <ErrorSummary problems={problems} />
        <Field
          {...field("fullName")}
          label="Full Name"
          autoComplete="name"
          hint="He is never told this."
          required
        />
        <EmailField {...field("email")} />
        <NewPassword field={field} label="Password" />
        <Button pending="Creating...">Create Account</Button>
        <p className="small muted">
          By creating an account you confirm that you are 18 or older and accept the{" "}
          <a href="/terms" target="_blank" rel="noopener">
            terms
          </a>
          .
        </p>
      </PostForm>
      <a className="button secondary" href="/login">
        Sign In
      </a>
      <PendingLabels />
    </Page>
  );
}
