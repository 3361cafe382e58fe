import type { AppLoadContext, EntryContext, LoaderFunctionArgs } from "@remix-run/node";
import { isRouteErrorResponse, RemixServer } from "@remix-run/react";
import { renderToString } from "react-dom/server";
import { databaseAnswers, isDiskFull } from "~/domain/health";
import { keyNotice } from "~/domain/missing-key";
import { KeyError } from "~/platform/sealing/key-error";
import { unpackHeads } from "~/services/reader/heads";
import { type RequestDetails, RequestDetailsContext } from "~/ui/site";

// The routes are bundled apart from the jobs, with a reader of their own.
void unpackHeads();

async function diagnose({ ctx, failure }: AppLoadContext): Promise<RequestDetails["failure"]> {
  if (isDiskFull(failure)) return "disk-full";
  if (failure instanceof KeyError) return { closed: keyNotice(failure.trouble) };
  return (await databaseAnswers(ctx)) ? undefined : "database";
}

export default async function renderPage(
  request: Request,
  status: number,
  headers: Headers,
  remix: EntryContext,
  context: AppLoadContext,
) {
  const { APP_NAME: appName, SUPPORT_EMAIL: supportEmail } = context.ctx.settings;
  const { nonce, requestId } = context;
  const failure = status === 500 ? await diagnose(context) : undefined;
  const site = { appName, supportEmail, csrf: "", signedIn: false };
  // Only Vite's development server gives `hmr`.
  const { entry, hmr } = remix.manifest as EntryContext["manifest"] & { hmr?: { runtime: string } };
  const scripts = { run: hmr ? [hmr.runtime, entry.module] : [entry.module], preload: entry.imports };
  const html = renderToString(
    <RequestDetailsContext.Provider
      value={{ nonce, requestId, url: new URL(request.url), site, scripts, failure }}
    >
      <RemixServer context={remix} url={request.url} />
    </RequestDetailsContext.Provider>,
  );
  headers.set("Content-Type", "text/html; charset=utf-8");
  // Given a string, Response checks it for broken characters before it encodes it, which costs as much again.
  return new Response(Buffer.from(`<!DOCTYPE html>${html}`), { status: failure ? 503 : status, headers });
}

export function handleError(error: unknown, { context }: LoaderFunctionArgs): void {
  if (isRouteErrorResponse(error) || context.closed.aborted) return;
  context.failure = error;
  context.ctx.log.error("request.failed", error, { requestId: context.requestId });
}
