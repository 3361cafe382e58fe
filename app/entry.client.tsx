import { RemixBrowser } from "@remix-run/react";
import { startTransition } from "react";
import { hydrateRoot } from "react-dom/client";

// For the offline page and notifications.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

startTransition(() => {
  hydrateRoot(document, <RemixBrowser />);
});
