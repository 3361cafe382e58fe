import { useActionData } from "@remix-run/react";
import type { Overview } from "~/domain/billing/overview";
import { Alert } from "../alert";
import { Button, ErrorSummary, PostForm } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";
import { CancelReason } from "./cancel-reason";

function WhatIsLeft({ left }: Pick<Overview, "left">) {
  return (
    <section className="part">
      <h2>What is left</h2>
      {left.map(({ label, text, share }) => (
        <div className="allowance" key={label}>
          <span>{label}</span>
          <span className="small muted">{text}</span>
          <progress value={share} aria-label={label} />
        </div>
      ))}
    </section>
  );
}

function ChangePlan({ offers, failing }: Pick<Overview, "offers" | "failing">) {
  return (
    <section className="part">
      <h2>Change plan</h2>
      <p className="small muted">
        {failing
          ? "Another plan is paid for today, in place of the renewal that failed"
          : "Changes will take effect at the start of your next billing period"}
      </p>
      <ul className="rows">
        {offers.map(({ plan, smsAddOn, name, price, chosen, current }) => (
          <li key={name}>
            <span>
              {name} <small className="muted">{price}/month</small>
            </span>
            {chosen ? (
              <span className="badge">{failing ? "Unpaid" : current ? "Current" : "Next"}</span>
            ) : (
              <a
                className="button quiet"
                href={`/subscription/change?plan=${plan}${smsAddOn ? "&sms=on" : ""}`}
                aria-label={`${current ? "Keep" : "Choose"} ${name}`}
              >
                {current ? "Keep" : "Choose"}
              </a>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function PaymentsMade({ payments }: Pick<Overview, "payments">) {
  return (
    <section className="part">
      <h2>Payments made</h2>
      <ul className="rows">
        {payments.map(({ id, date, bought, method, amount, state }) => (
          <li key={id}>
            <span>
              {bought}{" "}
              <small className="muted">
                {date} · {method}
              </small>
            </span>
            <span className="amount">
              {amount} <small className="muted">{state}</small>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Actions({ renewing, failing, payAgain, resume, canSwitch, hasPaidDays }: Overview) {
  if (renewing) {
    return (
      <PostForm intent="payment-method" action="/subscription" className="actions">
        {!payAgain && <Button look={failing ? "primary" : "secondary"}>Update Payment Method</Button>}
        {canSwitch && (
          <a className={payAgain ? "button" : "button secondary"} href="/payment?switch=on">
            {payAgain ? "Pay Again" : "Pay Another Way"}
          </a>
        )}
        <a className="button danger" href="/subscription/cancel">
          Cancel Subscription
        </a>
      </PostForm>
    );
  }
  return (
    <>
      {resume && (
        <PostForm intent="resume" action="/subscription" className="stack">
          <p className="small">{resume}</p>
          <Button>Resume Subscription</Button>
        </PostForm>
      )}
      {canSwitch && (
        <a className={`button ${hasPaidDays ? "secondary" : ""}`} href="/payment">
          {hasPaidDays ? "Choose what comes next" : "See the plans"}
        </a>
      )}
    </>
  );
}

export function SubscriptionOptions({ overview, problem }: { overview: Overview; problem?: string }) {
  const { problems } = useServerForm({ intent: useActionData<{ intent?: string }>()?.intent });
  const { plan, status, upcoming, failing, graceEnds, left, offers, payments, closeTo } = overview;
  return (
    <Sheet title="Subscription Options" closeTo={closeTo} width="medium">
      <ErrorSummary problems={problem && problems.length === 0 ? [{ message: problem }] : problems} />
      <section className="standing">
        <h2>{plan}</h2>
        {[...(failing ? [] : [status]), ...upcoming].map((line) => (
          <p key={line}>{line}</p>
        ))}
      </section>
      {failing && (
        <Alert tone="bad">
          {status} {graceEnds && `You have access until ${graceEnds}.`}
        </Alert>
      )}
      <Actions {...overview} />
      {overview.askWhy && <CancelReason />}
      {left.length > 0 && <WhatIsLeft left={left} />}
      {offers.length > 0 && <ChangePlan offers={offers} failing={failing} />}
      {payments.length > 0 && <PaymentsMade payments={payments} />}
      <a className="button quiet" href={closeTo}>
        Close
      </a>
    </Sheet>
  );
}
