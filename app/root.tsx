import { json, type LoaderFunctionArgs } from "@remix-run/node";
import { Outlet } from "@remix-run/react";
import { requireDatabase } from "~/domain/health";
import { formToken } from "~/http/anti-forgery";
import { noticeCookie } from "~/http/cookies";
import { openPage } from "~/http/lock";
import { sessionOf } from "~/http/session";
import { Document } from "~/ui/document";
import { ErrorPage } from "~/ui/error-page";
import type { Site } from "~/ui/site";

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
    notice,
  };
  // Remix drops these headers when a route redirects, so the notice waits for a page that shows it.
  return json(site, { headers: notice && { "Set-Cookie": await noticeCookie.removal(args) } });
}

export const shouldRevalidate = () => false;

export default function App() {
  return (
    <Document>
      <Outlet />
    </Document>
  );
}

export const ErrorBoundary = ErrorPage;
