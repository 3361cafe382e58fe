import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import type { Outcome } from "~/domain/billing/outcome";
import { Icon } from "../icon";
import { Page } from "../page";
import { useSite } from "../site";

function Card({
  mark,
  title,
  children,
}: {
  mark: "check" | "close" | "waiting";
  title: string;
  children: ReactNode;
}) {
  return (
    <Page>
      <div className="card stack centered" role="status">
        <span className={`mark mark-${mark}`}>{mark !== "waiting" && <Icon name={mark} />}</span>
        <h1>{title}</h1>
        {children}
      </div>
    </Page>
  );
}

export function PaymentOutcome({ outcome }: { outcome: Outcome }) {
  const { supportEmail } = useSite();
  const { pathname, search } = useLocation();
  const help = (
    <p className="small muted">
      If money has left your account and you have no access, write to{" "}
      <a href={`mailto:${supportEmail}`}>{supportEmail}</a>.
    </p>
  );
  switch (outcome.state) {
    case "processing":
      return (
        <Card mark="waiting" title="Processing Your Payment">
          <p>We are waiting for the provider to confirm it. This page updates by itself.</p>
        </Card>
      );
    case "pending":
      return (
        <Card mark="waiting" title="Your payment is pending">
          {outcome.problem && <p>{outcome.problem}: the provider is not answering just now.</p>}
          <p>
            Some payments take a while. There is no need to pay again, or to wait here: your plan starts as
            soon as it is confirmed.
          </p>
          <a className="button" href={pathname + search}>
            Check again
          </a>
          {outcome.checkoutUrl && <a href={outcome.checkoutUrl}>I did not finish paying</a>}
          {help}
        </Card>
      );
    case "returned":
      return (
        <Card mark="check" title="You will not pay twice">
          <p>
            This checkout had been replaced or cancelled. We are stopping it, and anything it charged goes
            back to you in full.
          </p>
          <a className="button" href="/subscription">
            See your subscription
          </a>
        </Card>
      );
    case "failed":
      return (
        <Card mark="close" title="Payment Verification Failed">
          <p>{outcome.message}</p>
          <a className="button" href="/payment">
            Try Again
          </a>
          {help}
        </Card>
      );
    case "paid":
      return (
        <Card
          mark="check"
          title={outcome.charged ? "Payment Successful!" : "All set, with nothing to pay today"}
        >
          <dl className="facts">
            {outcome.details.map(([term, value]) => (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          <a className="button" href="/chatbot">
            Go to your conversation
          </a>
        </Card>
      );
  }
}
