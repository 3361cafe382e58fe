import { InlineScript } from "./inline-script";

/** Older browsers must be able to read this one, so it keeps to plain syntax. */
function fallBackIfOld() {
  let recentEnough = false;
  // Listeners that end by a signal came with Chrome 90, and dialogs with Safari 15.4 and Firefox 98.
  const options = Object.defineProperty({}, "signal", {
    get() {
      recentEnough = "HTMLDialogElement" in window;
    },
  });
  addEventListener("probe", () => {}, options);
  if (recentEnough) return;
  document.documentElement.dataset.plain = "";
  for (const fallback of Array.from(document.querySelectorAll("noscript")))
    fallback.insertAdjacentHTML("afterend", fallback.textContent || "");
}

/** Gives a browser that is too old for the bundles the page as it is without script. */
export const OldBrowsers = () => <InlineScript run={fallBackIfOld} />;
