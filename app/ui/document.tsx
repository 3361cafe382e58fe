import { useMatches } from "@remix-run/react";
import type { ReactNode } from "react";
import { PLAIN_NAME } from "~/domain/accounts/pin-options";
import baseStyles from "./base.css?inline";
import { DropDrafts } from "./chat/drop-drafts";
import { InlineStyle } from "./inline-script";
import { LateScripts, PaintWhenWhole } from "./late-scripts";
import { Cover } from "./lock/cover";
import { OldBrowsers } from "./old-browsers";
import pageStyles from "./page.css?inline";
import { type Screen, useSite } from "./site";

export function Document({ screen, children }: { screen?: Screen; children: ReactNode }) {
  const { appName, idleSeconds, plainLook, chatEnded } = useSite();
  const icon = plainLook ? "/plain" : "/icon";
  const ofRoute = useMatches().at(-1)?.handle as Screen | undefined;
  const { title, styles = [], hydrate, fullScreen } = screen ?? ofRoute ?? { title: "Welcome" };
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta
          name="viewport"
          content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content"
        />
        <title>{plainLook ? PLAIN_NAME : `${title} · ${appName}`}</title>
        <meta name="theme-color" content="#4a1c40" />
        <meta name="rating" content="adult" />
        <link rel="icon" href={`${icon}.svg`} />
        <link rel="apple-touch-icon" href={`${icon}-192.png`} />
        <link rel="manifest" href={`/manifest.webmanifest${plainLook ? "?plain" : ""}`} />
        {hydrate && <PaintWhenWhole />}
        <InlineStyle css={[baseStyles, fullScreen ? "" : pageStyles, ...styles].join("")} />
      </head>
      <body>
        {children}
        {chatEnded && <DropDrafts />}
        {idleSeconds && <Cover seconds={idleSeconds} />}
        <OldBrowsers />
        {hydrate && <LateScripts hydrate={hydrate} />}
      </body>
    </html>
  );
}
