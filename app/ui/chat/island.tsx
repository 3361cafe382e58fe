// The chat is the only part of its page that React runs in the browser.
import { Component, type ComponentProps, type ReactNode } from "react";
import { type Site, SiteContext, useSite } from "../site";
import { Chat } from "./chat";

type ChatProps = ComponentProps<typeof Chat>;

/** Without this, an error while drawing would leave a blank page. */
class ChatOrApology extends Component<{ children: ReactNode }> {
  override state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });

  override render() {
    if (!this.state.failed) return this.props.children;
    return (
      <main className="chat-locked card stack">
        <p role="alert">Error loading chat. Please try again.</p>
        <a className="button" href="/chatbot">
          Try Again
        </a>
      </main>
    );
  }
}

export function ChatIsland(props: ChatProps) {
  // Nothing that the user wrote can then close the element.
  const data = JSON.stringify({ site: useSite(), props }).replaceAll("<", "\\u003c");
  return (
    <>
      <div id="chat-root">
        <Chat {...props} />
      </div>
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: JSON, escaped above */}
      <script id="chat-data" type="application/json" dangerouslySetInnerHTML={{ __html: data }} />
    </>
  );
}

export function adopt() {
  const { site, props }: { site: Site; props: ChatProps } = JSON.parse(
    document.getElementById("chat-data")?.textContent ?? "",
  );
  return {
    container: document.getElementById("chat-root") as HTMLElement,
    content: (
      <SiteContext.Provider value={site}>
        <ChatOrApology>
          <Chat {...props} />
        </ChatOrApology>
      </SiteContext.Provider>
    ),
  };
}
