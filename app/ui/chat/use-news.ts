import { useEffect, useRef, useState } from "react";
import type { MessageView } from "~/domain/messages/view";

/** Takes away the mark on the app's icon, and the notification that put it there. */
async function clearMarks() {
  if (document.hidden) return;
  await navigator.clearAppBadge?.();
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const shown of (await worker?.getNotifications()) ?? []) shown.close();
}

/** Counts unread messages in the tab's title and on the app's icon, and returns the latest ones for a screen reader to say once. */
export function useNews(messages: MessageView[], name: string): string {
  const seen = useRef<Set<number>>();
  const [news, setNews] = useState("");
  const [unread, setUnread] = useState(0);

  useEffect(() => {
    const whole = messages.filter(({ status }) => status !== "pending");
    const fresh = whole.filter(({ id, sender }) => sender !== "user" && seen.current?.has(id) === false);
    seen.current = new Set(whole.map(({ id }) => id));
    if (fresh.length === 0) return;
    setNews(fresh.map(({ sender, text }) => (sender === "husband" ? `${name}: ${text}` : text)).join(" "));
    if (document.hidden) setUnread((count) => count + fresh.filter(({ kind }) => kind !== "aiNotice").length);
  }, [messages, name]);

  useEffect(() => {
    if (unread === 0) return;
    const { title } = document;
    const markRead = () => setUnread(0);
    document.title = `(${unread}) ${title}`;
    navigator.setAppBadge?.(unread).catch(() => {});
    document.addEventListener("visibilitychange", markRead);
    return () => {
      document.title = title;
      document.removeEventListener("visibilitychange", markRead);
    };
  }, [unread]);

  useEffect(() => {
    const clear = () => void clearMarks().catch(() => {});
    clear();
    document.addEventListener("visibilitychange", clear);
    return () => document.removeEventListener("visibilitychange", clear);
  }, []);

  // Left in the page, it would be read a second time by anyone moving through it.
  useEffect(() => {
    const timer = setTimeout(() => news && setNews(""), 2000);
    return () => clearTimeout(timer);
  }, [news]);

  return news;
}
