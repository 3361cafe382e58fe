import { dollars } from "~/domain/billing/offers";
import type { ChangeView } from "~/domain/billing/shop";
import { Button, ErrorSummary, PostForm } from "../form";
import { Sheet } from "../page";
import { useServerForm } from "../use-server-form";
import { Features } from "./features";

export function ConfirmCancel({ accessUntil }: { accessUntil?: string }) {
  return (
    <Sheet title="Cancel your subscription?" closeTo="/subscription">
      <p>
        You will not be charged again.{" "}
        {accessUntil
          ? `You keep your access until ${accessUntil}.`
          : "No paid days are left, so your access ends now."}{" "}
        Your conversation stays, and you can still read it.
      </p>
      <PostForm className="stack">
        <Button>Yes, Cancel Subscription</Button>
        <a className="button secondary" href="/subscription">
          Keep Subscription
        </a>
      </PostForm>
    </Sheet>
  );
}

export function ConfirmChange({ offer, name, cents, features, wording, needsApproval, paysNow }: ChangeView) {
  const { problems } = useServerForm();
  return (
    <Sheet title={`Change to the ${name}`} closeTo="/subscription">
      <ErrorSummary problems={problems} />
      <p className="price">
        <strong>{dollars(cents)}</strong>/month
      </p>
      <Features features={features} />
      <p className="small">{wording}</p>
      {needsApproval && <p className="small muted">PayPal will ask you to approve the change.</p>}
      <PostForm className="stack">
        <input type="hidden" name="plan" value={offer.plan} />
        {offer.smsAddOn && <input type="hidden" name="sms" value="on" />}
        <Button>{paysNow ? "Continue to Payment" : "Confirm Change"}</Button>
      </PostForm>
    </Sheet>
  );
}
