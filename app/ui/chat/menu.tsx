import { useEffect, useRef } from "react";
import { PostForm } from "../form";
import { Icon, type IconName } from "../icon";
import { useSite } from "../site";
import type { ChatData, MenuState } from "./chat-data";

interface EntryProps extends MenuState {
  to: string;
  icon: IconName;
  label: string;
}

const Label = ({ icon, label, needs }: EntryProps) => (
  <>
    <Icon name={icon} />
    <span>
      {label}
      {needs && <small>With the {needs}</small>}
    </span>
  </>
);

const Link = (entry: EntryProps) => (
  <a href={entry.to}>
    <Label {...entry} />
  </a>
);

const Toggle = (entry: EntryProps) => (
  <PostForm action={entry.to} intent="toggle">
    <button type="submit" role="switch" aria-checked={Boolean(entry.on)}>
      <Label {...entry} />
    </button>
  </PostForm>
);

const CLOSING_EVENTS = ["click", "keydown", "focusin"];

export function Menu({ menu }: Pick<ChatData, "menu">) {
  const { idleSeconds } = useSite();
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const close = (event: Event) => {
      const menu = details.current;
      if (!menu?.open) return;
      const escaped = event instanceof KeyboardEvent && event.key === "Escape";
      if (escaped) menu.querySelector("summary")?.focus();
      if (escaped || !menu.contains(event.target as Node)) menu.open = false;
    };
    for (const type of CLOSING_EVENTS) addEventListener(type, close);
    return () => {
      for (const type of CLOSING_EVENTS) removeEventListener(type, close);
    };
  }, []);

  return (
    <details className="menu" ref={details} suppressHydrationWarning>
      <summary className="icon-button">
        <Icon name="menu" />
        <span className="visually-hidden">Menu</span>
      </summary>
      <nav aria-label="Chat">
        {idleSeconds && (
          <PostForm action="/lock" intent="lock">
            <button type="submit">
              <Label to="/lock" icon="lock" label="Lock now" />
            </button>
          </PostForm>
        )}
        <Link to="/memories" icon="heart" label="Memories" />
        <Link to="/search" icon="search" label="Search" />
        {menu.gallery && <Link to="/albums" icon="album" label="Albums" />}
        {menu.albums && <Link to="/albums/new" icon="album" label="Generate Photo Album" {...menu.albums} />}
        {menu.picture && (
          <Link to="/albums/picture" icon="photo" label="Ask for a Picture" {...menu.picture} />
        )}
        <Link to="/check-ins" icon="bell" label="Check-ins" />
        {menu.sms && <Toggle to="/sms" icon="phone" label="SMS Communication" {...menu.sms} />}
        {menu.mature && <Toggle to="/mature" icon="moon" label="NSFW Content" {...menu.mature} />}
        <Link to="/subscription" icon="ticket" label="Subscription" />
        <Link to="/settings" icon="settings" label="Settings" />
        <PostForm action="/logout">
          <button type="submit">
            <Label to="/logout" icon="leave" label="Logout" />
          </button>
        </PostForm>
      </nav>
    </details>
  );
}
