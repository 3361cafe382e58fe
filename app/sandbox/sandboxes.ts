import { join } from "node:path";
import express from "express";
import { html } from "~/platform/html";
import type { Settings } from "~/platform/settings/settings";
import { startCoinbaseSandbox } from "./coinbase/start";
import { startInbox } from "./inbox";
import { sendPage } from "./page";
import { movableClock, timeControls } from "./payments/time";
import { startPaypalSandbox } from "./paypal/start";
import type { Sandbox, SandboxOptions } from "./sandbox";
import { startStripeSandbox } from "./stripe/start";
import { startTwilioSandbox } from "./twilio/start";

function pagesOf(sandboxes: Sandbox[], appUrl: string): express.Router {
  const ownHosts = [new URL(appUrl).hostname, "localhost", "127.0.0.1", "[::1]"];
  const router = express.Router();
  // Another site could point its own name at this machine, and read reset links from the inbox.
  router.use((request, response, next) =>
    ownHosts.includes(request.hostname) ? next() : response.sendStatus(403),
  );
  for (const { pages } of sandboxes) if (pages) router.use(pages);
  return router.get("/", (_request, response) => {
    const panels = sandboxes.map((sandbox) => sandbox.panel?.());
    sendPage(response, "Sandbox", html`<p><a href="/">Back to the app</a></p>${panels}`);
  });
}

/** Starts a stand-in for each provider that has no key. */
export async function startSandboxes(settings: Settings, givenClock?: ReturnType<typeof movableClock>) {
  const stateDir = join(settings.DATA_DIR, "sandbox");
  const clock = givenClock ?? movableClock(stateDir);
  const options: SandboxOptions = { appUrl: settings.APP_URL, stateDir, clock };
  const realMoney = settings.STRIPE_SECRET_KEY || settings.PAYPAL_CLIENT_ID || settings.COINBASE_API_KEY_ID;
  const named = {
    inbox: settings.SMTP_URL ? undefined : await startInbox(),
    twilio: settings.TWILIO_ACCOUNT_SID ? undefined : await startTwilioSandbox(options),
    time: realMoney ? undefined : timeControls(clock),
    stripe: settings.STRIPE_SECRET_KEY ? undefined : await startStripeSandbox(options),
    paypal: settings.PAYPAL_CLIENT_ID ? undefined : await startPaypalSandbox(options),
    coinbase: settings.COINBASE_API_KEY_ID ? undefined : await startCoinbaseSandbox(options),
  };
  const sandboxes: Sandbox[] = Object.values(named).filter((sandbox) => sandbox !== undefined);
  return {
    ...named,
    clock,
    env: Object.assign({}, ...sandboxes.map((sandbox) => sandbox.env)),
    pages: pagesOf(sandboxes, settings.APP_URL),
    close: () => Promise.all(sandboxes.map((sandbox) => sandbox.close())),
  };
}
