import "./ui/polyfills";
import { startTransition } from "react";
import { hydrateRoot } from "react-dom/client";

// For the offline page and notifications.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

// The chat never navigates by script, so it does without the router's weight.
const loading = "__remixContext" in window ? import("./ui/routed-page") : import("./ui/chat/island");

loading.then(({ adopt }) => {
  const { container, content } = adopt();
  for (const box of container.querySelectorAll("textarea")) {
    // React would put a box's first text back over what was typed before it arrived.
    const { value } = box;
    box.value = value;
    box.textContent = "";
  }
  startTransition(() => {
    hydrateRoot(container, content);
  });
});
