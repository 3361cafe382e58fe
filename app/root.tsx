import { json, type LoaderFunctionArgs } from "@remix-run/node";
import { Outlet, useRouteLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { findCompanion } from "~/domain/companions/companion";
import { requireDatabase } from "~/domain/health";
import { formToken } from "~/http/anti-forgery";
import { chatCookie, noticeCookie } from "~/http/cookies";
import { openPage } from "~/http/lock";
import { sessionOf } from "~/http/session";
import { Document } from "~/ui/document";
import { ErrorPage } from "~/ui/error-page";
import { type Site, SiteContext } from "~/ui/site";

/** A divorce signs every device out, so only then is it worth a look. */
async function chatHasEnded(args: LoaderFunctionArgs): Promise<true | undefined> {
  // An event stream that is sent to the login page runs none of its script.
  const companionId =
    args.request.headers.get("Accept")?.includes("text/html") && (await chatCookie.read(args));
  return companionId && !(await findCompanion(args.context.ctx.db, companionId)) ? true : undefined;
}

export async function loader(args: LoaderFunctionArgs) {
  const { ctx } = args.context;
  const session = await sessionOf(args);
  const user = session && "user" in session ? session.user : undefined;
  if (!user) await requireDatabase(ctx);
  const notice = await noticeCookie.read(args);
  const site: Site = {
    appName: ctx.settings.APP_NAME,
    supportEmail: ctx.settings.SUPPORT_EMAIL,
    csrf: await formToken(args),
    signedIn: session?.state === "valid",
    idleSeconds: await openPage(args),
    plainLook: user?.plainLook || undefined,
    chatEnded: user ? undefined : await chatHasEnded(args),
    notice,
  };
  // Remix drops these headers when a route redirects, so each waits for a page that acts on it.
  const headers = new Headers();
  if (notice) headers.append("Set-Cookie", await noticeCookie.removal(args));
  if (site.chatEnded) headers.append("Set-Cookie", await chatCookie.removal(args));
  return json(site, { headers });
}

export const shouldRevalidate = () => false;

function WithSite({ children }: { children: ReactNode }) {
  return <SiteContext.Provider value={useRouteLoaderData("root") as Site}>{children}</SiteContext.Provider>;
}

export default function App() {
  return (
    <WithSite>
      <Document>
        <Outlet />
      </Document>
    </WithSite>
  );
}

export function ErrorBoundary() {
  return (
    <WithSite>
      <ErrorPage />
    </WithSite>
  );
}
