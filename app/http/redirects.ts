import { redirectDocument } from "@remix-run/node";
import { type Args, noticeCookie } from "./cookies";

/** Callers pass paths of their own, never one from the request, so nobody can be sent off the site. */
export async function redirectWithNotice(
  args: Args,
  path: `/${string}`,
  text: string,
  tone: "good" | "bad" = "good",
) {
  await noticeCookie.write(args, { text, tone });
  return seeOther(path);
}

/** Most screens load no script, so going to another is a page load, not a client navigation. */
export const seeOther = (path: `/${string}`) => redirectDocument(path, 303);

/** A timed redirect that needs no script. The page also shows a link. */
export const refreshHeader = (seconds: number, path: `/${string}`) => ({ Refresh: `${seconds};url=${path}` });

/** A route's `headers`, for when its loader or action sets any. */
export function ownHeaders({
  loaderHeaders,
  actionHeaders,
}: {
  loaderHeaders: Headers;
  actionHeaders: Headers;
}) {
  return new Headers([...loaderHeaders, ...actionHeaders].filter(([name]) => name === "refresh"));
}

/** Has the browser drop the draft and any unsent messages that it keeps. */
export function clearingDevice(response: Response): Response {
  response.headers.set("Clear-Site-Data", '"storage"');
  return response;
}
