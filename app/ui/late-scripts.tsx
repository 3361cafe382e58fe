import { Scripts } from "@remix-run/react";
import { InlineScript } from "./inline-script";
import { type RequestDetails, type Screen, useRequestDetails } from "./site";

function loadAfterPaint() {
  const { dataset } = document.documentElement;
  // A locked chat has nothing to run.
  if ("plain" in dataset || document.querySelector(".chat-locked")) return;
  function load() {
    delete dataset.opening;
    if (document.readyState === "loading") return addEventListener("DOMContentLoaded", load);
    const { content } = document.getElementById("scripts") as HTMLTemplateElement;
    document.body.append(content.cloneNode(true));
  }
  // A tab in the background is never painted.
  if (document.hidden) return load();
  // Lets a screen leave what is out of sight for the second frame, unless the address points at it.
  if (!location.hash) dataset.opening = "";
  requestAnimationFrame(() => setTimeout(load));
}

function ChatScripts({ nonce, scripts: { run, preload } }: RequestDetails) {
  const imports = run.map((address) => `import ${JSON.stringify(address)};`).join("");
  return (
    <>
      {preload.map((address) => (
        <link key={address} rel="modulepreload" href={address} />
      ))}
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: the addresses of our own bundles */}
      <script type="module" nonce={nonce} dangerouslySetInnerHTML={{ __html: imports }} />
    </>
  );
}

/** The bundles, held back until the page is on screen. It works without them, and a slow phone would wait. */
export function LateScripts({ hydrate }: Pick<Screen, "hydrate">) {
  const request = useRequestDetails();
  return (
    <>
      <InlineScript id="end" run={loadAfterPaint} />
      {/* In the browser a template has no children for React to adopt. */}
      <template id="scripts">
        {request && (hydrate === "chat" ? <ChatScripts {...request} /> : <Scripts nonce={request.nonce} />)}
      </template>
    </>
  );
}

/** For the head. Painting a half-read chat costs a slow phone extra layouts, and the rest then pushes it about. */
export const PaintWhenWhole = () => <link rel="expect" href="#end" {...{ blocking: "render" }} />;
