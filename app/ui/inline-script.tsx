import { useRequestDetails } from "./site";

/** A few lines of script that run without React. `run` must use nothing from outside itself. */
export function InlineScript({ id, run }: { id?: string; run: () => void }) {
  const nonce = useRequestDetails()?.nonce;
  return (
    <script
      id={id}
      nonce={nonce}
      suppressHydrationWarning
      // biome-ignore lint/security/noDangerouslySetInnerHtml: the source of our own function
      dangerouslySetInnerHTML={{ __html: `(${run})()` }}
    />
  );
}

export function InlineStyle({ css }: { css: string }) {
  // An error page drawn in the browser needs the nonce too.
  const nonce = useRequestDetails()?.nonce ?? document.querySelector("style")?.nonce;
  // biome-ignore lint/security/noDangerouslySetInnerHtml: our own stylesheets
  return <style nonce={nonce} suppressHydrationWarning dangerouslySetInnerHTML={{ __html: css }} />;
}

function showFormsPending() {
  addEventListener("submit", (event) => {
    const button = event.submitter;
    if (!button?.dataset.pending) return;
    // A second tap would show the second answer, such as "already exists", in place of the first.
    if (button.ariaBusy) return event.preventDefault();
    const label = button.textContent;
    const restore = () => Object.assign(button, { textContent: label, ariaBusy: null });
    Object.assign(button, { textContent: button.dataset.pending, ariaBusy: "true" });
    // The back button restores the page as it was left, and a stopped load leaves it so.
    addEventListener("pageshow", restore, { once: true });
    setTimeout(restore, 15_000);
  });
}

/** Shows a button's `data-pending` text while its form is on the way, and ignores a second tap. */
export const PendingLabels = () => <InlineScript run={showFormsPending} />;
