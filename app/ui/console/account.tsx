import { useActionData } from "@remix-run/react";
import type { ReactNode } from "react";
import { PLAN_IDS, PLANS } from "~/domain/billing/plans";
import { Alert } from "../alert";
import { Button, ErrorSummary, Field, PostForm, Select } from "../form";
import { useServerForm } from "../use-server-form";
import { ConsoleFrame } from "./frame";

interface AccountProps {
  facts: string[][];
  /** Null once the account is erased. */
  user: { email: string; lock: string | null } | null;
  renews: boolean;
  grantKey: string;
}

function Action({ intent, label, children }: { intent: string; label: string; children: ReactNode }) {
  return (
    <PostForm intent={intent} className="action">
      <Button look="secondary">{label}</Button>
      <p className="small muted">{children}</p>
    </PostForm>
  );
}

function Grant({ grantKey }: { grantKey: string }) {
  const { field } = useServerForm({ intent: "grant" });
  return (
    <PostForm intent="grant" className="card stack">
      <h2>Free days</h2>
      <input type="hidden" name="key" value={grantKey} />
      <Field {...field("days")} label="Days" hint="They follow the paid ones." inputMode="numeric" required />
      <Select {...field("plan")} label="Plan">
        <option value="">Their last plan</option>
        {PLAN_IDS.map((plan) => (
          <option key={plan} value={plan}>
            {PLANS[plan].name}
          </option>
        ))}
      </Select>
      <Button>Grant</Button>
    </PostForm>
  );
}

function Erase() {
  const { field } = useServerForm({ intent: "erase" });
  return (
    <PostForm intent="erase" className="card stack">
      <h2>Erase the account</h2>
      <Field
        {...field("confirmation")}
        label="Type ERASE to go on"
        hint="Deletes the login, the husband and the chat for good, and stops renewal."
        autoComplete="off"
        autoCapitalize="characters"
        required
      />
      <Button look="danger">Erase</Button>
    </PostForm>
  );
}

export function Account({ facts, user, renews, grantKey }: AccountProps) {
  const answer = useActionData<{ intent?: string; resetLink?: string }>();
  const { problems } = useServerForm({ intent: answer?.intent });
  const cancel = renews && (
    <Action intent="cancel-renewal" label="Cancel renewal">
      Paid days stay.
    </Action>
  );
  return (
    <ConsoleFrame>
      <ErrorSummary problems={problems} />
      {answer?.resetLink && (
        <Alert tone="good">
          <p className="words">{answer.resetLink}</p>
        </Alert>
      )}
      <div className="account">
        <section className="card stack">
          <h2 className="words">{user?.email ?? "An erased account"}</h2>
          <dl className="facts">
            {facts.map(([label, value], at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two lines can be the same
              <div key={at}>
                <dt className="muted">{label}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </section>
        <div className="stack">
          {(user || renews) && (
            <section className="card stack">
              <h2>Help</h2>
              {cancel}
              {user && (
                <>
                  <Action intent="reset-link" label="Make a reset link">
                    It sets a new password, and signs out every device.
                  </Action>
                  <Action intent="export" label="Email their export">
                    The link goes to them alone, since it holds the chat.
                  </Action>
                  {user.lock ? (
                    <Action intent="unlock" label="Unlock">
                      Lifts {user.lock === "underage" ? "the under-18 lock" : "the suspension"}.
                    </Action>
                  ) : (
                    <Action intent="suspend" label="Suspend">
                      Locks the chat and stops renewal.
                    </Action>
                  )}
                </>
              )}
            </section>
          )}
          {user && <Grant grantKey={grantKey} />}
          {user && <Erase />}
        </div>
      </div>
    </ConsoleFrame>
  );
}
