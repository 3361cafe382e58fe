import { PLAIN_NAME } from "~/domain/accounts/pin-options";
import { Button, ErrorSummary, Field, PostForm } from "../form";
import { InlineScript, PendingLabels } from "../inline-script";
import { Logo } from "../logo";
import { useSite } from "../site";
import { useServerForm } from "../use-server-form";
import { PIN_INPUT } from "./pin-input";

function coverOtherTabs() {
  new BroadcastChannel("lock").postMessage("");
}

export function LockScreen({ forgot, triesSpent }: { forgot: boolean; triesSpent: boolean }) {
  const { appName, plainLook } = useSite();
  const { field, problems } = useServerForm();
  const byPassword = forgot || triesSpent;
  return (
    <main className="lock stack">
      {plainLook ? <img src="/plain.svg" alt="" width={56} height={56} /> : <Logo size={56} />}
      <h1>{plainLook ? PLAIN_NAME : appName} is locked</h1>
      <PostForm className="card stack">
        <ErrorSummary problems={problems.filter(({ id }) => !id)} />
        {byPassword ? (
          <Field
            {...field("password")}
            label="Password"
            hint={forgot ? "You can then choose a new PIN." : "The PIN works again after this."}
            type="password"
            autoComplete="off"
            required
            autoFocus
          />
        ) : (
          <Field {...field("pin")} {...PIN_INPUT} label="PIN" autoFocus />
        )}
        <Button pending="Unlocking…">Unlock</Button>
      </PostForm>
      <PostForm action="/logout" className="lock-ways">
        <a className="button quiet" href={forgot ? "/forgot-password" : "/lock?forgot"}>
          {forgot ? "Forgot Password?" : "Forgot PIN"}
        </a>
        <Button look="quiet">Log Out</Button>
      </PostForm>
      <p className="muted small">
        Need someone now? In the US, call or text <a href="tel:988">988</a>. Anywhere else, see{" "}
        <a href="https://findahelpline.com">findahelpline.com</a>. <a href="/safety">Safety</a>
      </p>
      <PendingLabels />
      <InlineScript run={coverOtherTabs} />
    </main>
  );
}
