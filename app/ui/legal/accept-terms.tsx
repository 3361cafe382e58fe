import { Button, Checkbox, ErrorSummary, PostForm } from "../form";
import { InlineScript } from "../inline-script";
import { Heading, Page, Sheet } from "../page";
import { useServerForm } from "../use-server-form";

function enableWhenTicked() {
  const form = document.getElementById("terms") as HTMLFormElement;
  const accept = document.getElementById("accept") as HTMLButtonElement;
  const update = () => accept.toggleAttribute("disabled", !form.agree.checked);
  form.screen.value = `${screen.width}x${screen.height}`;
  form.agree.addEventListener("change", update);
  addEventListener("pageshow", update);
  update();
}

export function AcceptTerms({ changed }: { changed: boolean }) {
  const { field, problems } = useServerForm();
  return (
    <Page>
      <Heading title="Terms of Service & Disclaimer">
        {changed && "Our terms have changed since you last accepted them."}
      </Heading>
      <PostForm id="terms" className="card stack">
        <ErrorSummary problems={problems} />
        <div className="age-notice">
          <span aria-hidden="true">18+</span>
          <p>
            <strong>Age verification.</strong> You must be 18 or older to use this service.
          </p>
        </div>
        <ul className="key-terms">
          <li>Your companion is an AI, and this is entertainment only.</li>
          <li>Your conversations are stored until you erase them.</li>
          <li>All payments are final and non-refundable.</li>
        </ul>
        <a className="button quiet" href="/terms" target="_blank" rel="noopener">
          Read the full Terms of Service
        </a>
        <Checkbox {...field("agree")} label="I am 18 or older, and I agree to the Terms of Service" />
        <input type="hidden" name="screen" />
        <Button id="accept">I Accept</Button>
        <Button look="secondary" name="intent" value="decline">
          I Decline
        </Button>
      </PostForm>
      <InlineScript run={enableWhenTicked} />
    </Page>
  );
}

export function AccessRestricted() {
  return (
    <Sheet title="Access Restricted" closeTo="/terms-of-service">
      <p>This service is only for adults who accept its terms. Thank you for stopping by.</p>
      <a className="button" href="about:blank">
        Exit Website
      </a>
    </Sheet>
  );
}
