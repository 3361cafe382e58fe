import { InlineScript } from "~/ui/inline-script";
import { Heading, Page } from "~/ui/page";
import type { Screen } from "~/ui/site";

export const handle: Screen = { title: "Offline" };

function reloadWhenOnline() {
  addEventListener("online", () => location.reload());
}

export default function Offline() {
  return (
    <Page>
      <Heading title="You are offline">
        Your conversation is safe. What you sent or were typing in the chat is kept on this device. Open the
        chat when the connection is back, and it will carry on.
      </Heading>
      <a className="button" href="/chatbot">
        Try Again
      </a>
      <p className="alert small">In a crisis you do not need the internet: in the US, call or text 988.</p>
      <InlineScript run={reloadWhenOnline} />
    </Page>
  );
}
