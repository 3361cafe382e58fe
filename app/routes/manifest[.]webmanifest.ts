import type { LoaderFunctionArgs } from "@remix-run/node";

export function loader({ context }: LoaderFunctionArgs) {
  const manifest = {
    name: context.ctx.settings.APP_NAME,
    start_url: "/",
    display: "standalone",
    background_color: "#240e20",
    theme_color: "#4a1c40",
    icons: [192, 512].map((size) => ({
      src: `/icon-${size}.png`,
      sizes: `${size}x${size}`,
      purpose: "any maskable",
    })),
  };
  return new Response(JSON.stringify(manifest), { headers: { "Content-Type": "application/manifest+json" } });
}
