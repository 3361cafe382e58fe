import { Button, Checkbox, ErrorSummary, PostForm } from "../form";
import { InlineScript } from "../inline-script";
import { Sheet } from "../page";
import { useSite } from "../site";
import { useServerForm } from "../use-server-form";

interface Props {
  name: string;
  siteKey: string;
  on: { endpoint: string; showsWords: boolean } | null;
}

/** Asks the browser for its address, puts that in the form, and posts it. */
function subscribeOnSubmit() {
  const form = document.getElementById("subscribe") as HTMLFormElement;
  const problem = document.getElementById("problem") as HTMLElement;
  const { siteKey, endpoint: known } = form.dataset;
  const complain = (textContent: string) => Object.assign(problem, { textContent, hidden: false });

  async function subscribe() {
    if (!("PushManager" in window)) {
      return complain(
        "This browser cannot show notifications. On an iPhone or iPad, choose Share, then Add to Home Screen, and open this page from there.",
      );
    }
    if ((await Notification.requestPermission()) !== "granted")
      return complain(
        "Notifications are blocked for this site. Allow them in the browser's settings, then try again.",
      );
    await navigator.serviceWorker.register("/service-worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    // One that is left over may have ended, or been made for another key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: siteKey,
    });
    const { endpoint, keys } = subscription.toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys }))
      (form.elements.namedItem(name) as HTMLInputElement).value = value ?? "";
    form.submit();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.inert) return;
    form.inert = true;
    await subscribe().catch(() =>
      complain("The browser could not reach its notification service. Please try again."),
    );
    form.inert = false;
  });

  async function checkStillOn() {
    const worker = await navigator.serviceWorker?.getRegistration();
    if ((await worker?.pushManager?.getSubscription())?.endpoint === known) return;
    complain("This browser has stopped taking them. Please turn them on again.");
    form.parentElement?.removeAttribute("hidden");
  }
  if (known) checkStillOn();
}

export function Notifications({ name, siteKey, on }: Props) {
  const { idleSeconds } = useSite();
  const { problems } = useServerForm();
  return (
    <Sheet title="Notifications" closeTo="/settings">
      <p className="muted">
        Hear when {name} <a href="/check-ins">checks in</a>, or answers while you are away. A notification
        says only “You have a new message.” They end when you log out.
      </p>
      <ErrorSummary problems={problems.map(({ message }) => ({ message }))} />
      <p id="problem" className="alert bad" role="alert" hidden />
      <div hidden={on !== null}>
        <PostForm id="subscribe" className="stack" data-site-key={siteKey} data-endpoint={on?.endpoint}>
          {["endpoint", "p256dh", "auth"].map((part) => (
            <input key={part} type="hidden" name={part} />
          ))}
          <Button>Turn on notifications</Button>
        </PostForm>
      </div>
      {on && (
        <>
          <PostForm intent="words" className="stack">
            <Checkbox
              name="words"
              label="Show his name and his words"
              hint={`Anyone who sees your screen can read them. Explicit words are never shown${idleSeconds ? ", nor any while your PIN is needed" : ""}.`}
              defaultChecked={on.showsWords}
            />
            <Button>Save</Button>
          </PostForm>
          <PostForm intent="off" className="stack">
            <Button look="secondary">Turn off notifications</Button>
          </PostForm>
        </>
      )}
      <InlineScript run={subscribeOnSubmit} />
    </Sheet>
  );
}
