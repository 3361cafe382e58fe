import type { LoaderFunctionArgs } from "@remix-run/node";
import { PLAIN_NAME } from "~/domain/accounts/pin-options";

export function loader({ request, context }: LoaderFunctionArgs) {
  // Browsers fetch a manifest without cookies, so the page says which one it wants.
  const plain = new URL(request.url).searchParams.has("plain");
  const manifest = {
    name: plain ? PLAIN_NAME : context.ctx.settings.APP_NAME,
    start_url: "/",
    display: "standalone",
    background_color: "#240e20",
    theme_color: "#4a1c40",
    icons: [192, 512].map((size) => ({
      src: `/${plain ? "plain" : "icon"}-${size}.png`,
      sizes: `${size}x${size}`,
      purpose: "any maskable",
    })),
  };
  return new Response(JSON.stringify(manifest), { headers: { "Content-Type": "application/manifest+json" } });
}
