import { useRouteLoaderData } from "@remix-run/react";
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
  notice?: { text: string; tone: "good" | "bad" };
}

/** A route's `handle`. */
export interface Screen {
  title: string;
  /** CSS that is inlined in the page, which saves a slow phone a round trip. */
  styles?: string[];
  /** Loads React in the browser. Only for a screen that gains by it. */
  hydrate?: boolean;
  /** For a screen that does not sit in the site's header and footer. */
  fullScreen?: boolean;
}

/** Known only while rendering on the server, and known even when the root loader failed. */
export interface RequestDetails {
  nonce: string;
  requestId: string;
  site: Site;
  failure?: "database" | "disk-full" | { closed: string };
}

export const RequestDetailsContext = createContext<RequestDetails | undefined>(undefined);

export const useRequestDetails = () => useContext(RequestDetailsContext);

export function useSite(): Site {
  const fallback = useRequestDetails()?.site;
  return (useRouteLoaderData("root") ?? fallback) as Site;
}
