import { createContext, useContext } from "react";

/** What the root loader gives every page. */
export interface Site {
  appName: string;
  supportEmail: string;
  csrf: string;
  signedIn: boolean;
  /** With a PIN, how long this page may lie idle before it covers itself. */
  idleSeconds?: number;
  plainLook?: true;
  /** This browser keeps a draft for a marriage that was ended on another. */
  chatEnded?: true;
  notice?: { text: string; tone: "good" | "bad" };
}

/** A route's `handle`. */
export interface Screen {
  title: string;
  /** CSS that is inlined in the page, which saves a slow phone a round trip. */
  styles?: string[];
  /** Loads React in the browser, for a screen that gains by it: with Remix's router, or for the chat alone. */
  hydrate?: "page" | "chat";
  /** For a screen that does not sit in the site's header and footer. */
  fullScreen?: boolean;
}

/** Known only while rendering on the server, and known even when the root loader failed. */
export interface RequestDetails {
  nonce: string;
  requestId: string;
  url: URL;
  site: Site;
  /** The browser's entry point, in order, and what that imports. */
  scripts: { run: string[]; preload: string[] };
  failure?: "database" | "disk-full" | { closed: string };
}

export const RequestDetailsContext = createContext<RequestDetails | undefined>(undefined);

export const useRequestDetails = () => useContext(RequestDetailsContext);

export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site {
  const fallback = useRequestDetails()?.site;
  return (useContext(SiteContext) ?? fallback) as Site;
}
