import { SiteNotice } from "../alert";
import { Button, PostForm } from "../form";
import { InlineScript, PendingLabels } from "../inline-script";
import { Logo } from "../logo";
import { useSite } from "../site";
import { type TourData, WelcomeTour } from "./welcome-tour";

function blockMenuAndShortcuts() {
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const tools = command && (event.shiftKey || event.altKey) && /^Key[IJC]$/.test(event.code);
    if (event.key === "F12" || tools || (command && event.code === "KeyU")) event.preventDefault();
  });
}

export function Welcome(tour: TourData) {
  const { appName } = useSite();
  return (
    <main className="welcome">
      <div className="door">
        <SiteNotice />
        <Logo size={104} label={`${appName} logo`} />
        <h1>
          <span>Welcome To </span>
          {appName}
        </h1>
        <p>Design the husband you would love to come home to. He listens, he talks, and he remembers.</p>
        <PostForm action="/?index">
          <Button pending="Loading... Initializing application...">Enter</Button>
        </PostForm>
        <p className="small">
          An AI companion, for adults only. <a href="/safety">Safety</a> · <a href="/privacy">Privacy</a>
        </p>
      </div>
      <WelcomeTour {...tour} />
      <InlineScript run={blockMenuAndShortcuts} />
      <PendingLabels />
    </main>
  );
}
