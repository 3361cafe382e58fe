import { noteActivity } from "~/domain/accounts/idle";
import { type Args, coveredCookie } from "./cookies";
import { seeOther } from "./redirects";
import { sessionOf } from "./session";

/** Pages that show nothing of the user's. They stay up when the session locks, and do not keep it open. */
const NEVER_COVERED = /^\/(lock|safety|privacy|terms|offline)\/?$/i;

/** A page of ours. Nothing that matches can name another site, and a download is no place to come back to. */
const PAGE = /^\/(?!export)[a-z][\w/-]*(\?[\w=&%+.-]{1,300})?$/;

/** Changing a cookie also makes Chrome drop the pages that it holds for the back button. */
export async function noteCovered(args: Args, path?: string): Promise<void> {
  const at = args.context.ctx.clock.now().getTime();
  await coveredCookie.write(args, { path: path ?? (await coveredCookie.read(args))?.path ?? "", at });
}

export async function toLock(args: Args): Promise<Response> {
  const { method, headers, url } = args.request;
  const { pathname, search } = new URL(url);
  if (method === "GET" && headers.get("Sec-Fetch-Dest") === "document")
    await noteCovered(args, pathname + search);
  return seeOther("/lock");
}

export async function backFromLock(args: Args): Promise<Response> {
  const path = (await coveredCookie.read(args))?.path ?? "";
  await coveredCookie.remove(args);
  return seeOther(PAGE.test(path) ? (path as `/${string}`) : "/create-husband");
}

/** Counts a page as activity. Returns the seconds after which it must cover itself, if it must. */
export async function openPage(args: Args): Promise<number | undefined> {
  const session = await sessionOf(args);
  if (session?.state !== "valid" || !session.user.pinHash) return undefined;
  if (NEVER_COVERED.test(new URL(args.request.url).pathname)) return undefined;
  noteActivity(args.context.ctx, session);
  return session.user.pinMinutes * 60;
}
