import { InlineScript } from "../inline-script";
import { useSite } from "../site";

/** The server decides when the session locks. This reports activity, asks when its time is up, and hides the page. */
function coverWhenLocked() {
  const REPORT_EVERY_MS = 10_000;
  const PATIENCE_MS = 1000;
  const { seconds, csrf = "" } = (document.getElementById("cover") as HTMLElement).dataset;
  const idleMs = Number(seconds) * 1000;
  const root = document.documentElement;
  let lockAt = Date.now() + idleMs;
  let askedAt = 0;
  let touched = false;

  function cover(covered: boolean) {
    root.style.visibility = covered ? "hidden" : "";
    root.style.opacity = covered ? "0" : "";
  }

  async function ask(doubtful: boolean) {
    const report = touched ? { method: "POST", body: new URLSearchParams({ csrf }) } : {};
    const waiting = setTimeout(() => doubtful && cover(true), PATIENCE_MS);
    [touched, askedAt] = [false, Date.now()];
    const { openForMs, goTo } = await fetch("/lock/state", report)
      .then((answer) => answer.json())
      .catch(() => ({}));
    clearTimeout(waiting);
    // Without an answer, as when offline, the page goes by its own clock.
    if (openForMs) lockAt = Date.now() + openForMs;
    if (goTo) lockAt = 0;
    cover(Date.now() >= lockAt);
    // Asking for this page again leads to the PIN, and from there back here.
    if (Date.now() >= lockAt) location.replace(location.pathname + location.search);
  }

  function touch() {
    if (Date.now() >= lockAt) return;
    touched = true;
    lockAt = Date.now() + idleMs;
  }

  function tick() {
    if ("listening" in root.dataset) touch();
    const sinceAsked = Date.now() - askedAt;
    if (Date.now() >= lockAt) {
      if (askedAt < lockAt - PATIENCE_MS || sinceAsked > REPORT_EVERY_MS / 5) ask(true);
    } else if (touched && sinceAsked > REPORT_EVERY_MS) ask(false);
  }

  function comeBack(covered: boolean) {
    if (covered) cover(true);
    ask(covered);
  }

  for (const type of ["pointerdown", "keydown", "input", "wheel"])
    addEventListener(type, touch, { capture: true, passive: true });
  setInterval(tick, 500);
  // A phone stops timers while it sleeps, and the back button can bring a page back as it was left.
  document.addEventListener("visibilitychange", () => document.hidden || comeBack(Date.now() >= lockAt));
  addEventListener("pagehide", () => cover(true));
  addEventListener("pageshow", (event) => event.persisted && comeBack(true));
  new BroadcastChannel("lock").onmessage = () => ask(true);
}

/** Comes last in the page, because of two refreshes a browser heeds the first, and the page's own is sooner. */
export function Cover({ seconds }: { seconds: number }) {
  return (
    <>
      <noscript id="cover" data-seconds={seconds} data-csrf={useSite().csrf}>
        <meta httpEquiv="refresh" content={`${seconds};url=/lock`} />
      </noscript>
      {/* The script has run by the time that React arrives, so the bundle need not carry it. */}
      <InlineScript run={import.meta.env.SSR ? coverWhenLocked : () => {}} />
    </>
  );
}
