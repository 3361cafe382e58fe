import type { ReactNode } from "react";
import { SiteNotice } from "./alert";
import { Icon } from "./icon";
import { InlineScript } from "./inline-script";
import { Logo } from "./logo";
import { useSite } from "./site";

interface PageProps {
  width?: "narrow" | "medium" | "wide";
  /** The id of a form that every way out of the page submits first. */
  saves?: string;
  children: ReactNode;
}

export function Page({ width = "narrow", saves, children }: PageProps) {
  const { appName, signedIn, supportEmail } = useSite();
  const wayOut = (to: string, label: ReactNode, className?: string) =>
    saves ? (
      <button type="submit" form={saves} name="intent" value={`leave:${to}`} className={className}>
        {label}
      </button>
    ) : (
      <a href={to} className={className}>
        {label}
      </a>
    );
  return (
    <div className="site">
      <header className="site-header">
        {wayOut(
          "/",
          <>
            <Logo size={32} />
            {appName}
          </>,
          "brand",
        )}
        {signedIn &&
          wayOut(
            "/settings",
            <>
              <Icon name="settings" />
              Settings
            </>,
            "button quiet",
          )}
      </header>
      <main className={`site-main stack ${width}`}>
        <SiteNotice />
        {children}
      </main>
      <footer className="site-footer">
        {wayOut("/terms", "Terms")}
        {wayOut("/privacy", "Privacy")}
        {wayOut("/safety", "Safety")}
        <a href={`mailto:${supportEmail}`}>Help</a>
      </footer>
    </div>
  );
}

export function Heading({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="heading">
      <h1>{title}</h1>
      {children && <p>{children}</p>}
    </div>
  );
}

function closeOnEscape() {
  let typed = document.querySelector(".sheet .alert.bad") !== null;
  addEventListener("input", () => {
    typed = true;
  });
  // Leaving would lose what was typed, or what a refusal handed back.
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !typed) document.querySelector<HTMLElement>(".sheet-top a")?.click();
  });
}

/** A dialog with an address of its own, so that it works without script and with the back button. */
export function Sheet({ title, closeTo, width, children }: PageProps & { title: string; closeTo: string }) {
  return (
    <Page width={width}>
      <dialog open className="sheet card stack" aria-labelledby="sheet-title">
        <div className="sheet-top">
          <h1 id="sheet-title">{title}</h1>
          <a className="icon-button" href={closeTo} aria-label="Go back">
            <Icon name="close" />
          </a>
        </div>
        {children}
      </dialog>
      <InlineScript run={closeOnEscape} />
    </Page>
  );
}
