import { once } from "node:events";
import type { AppLoadContext } from "@remix-run/node";
import compression from "compression";
import express, { type ErrorRequestHandler, type Request, type RequestHandler, type Response } from "express";
import type { Context } from "~/domain/context";
import { healthCheck } from "~/domain/health";
import type { FrontEnd } from "./front-end";
import { neverCached, securityHeaders } from "./headers";
import { hideConsole } from "./hide-console";
import { metricsPage, observeRequests } from "./metrics";
import { paceForms } from "./pacing";
import { routeHandler } from "./route-handler";

function loadContext(ctx: Context, request: Request, response: Response): AppLoadContext {
  const closed = new AbortController();
  response.on("close", () => closed.abort("closed"));
  const header = ctx.settings.CLIENT_IP_HEADER;
  const forwarded = header && request.get(header)?.split(",").at(-1)?.trim();
  return {
    ctx,
    requestId: response.locals.requestId,
    nonce: response.locals.nonce,
    address: forwarded || request.socket.remoteAddress || "unknown",
    closed: closed.signal,
    async drained() {
      if (response.writableNeedDrain) await once(response, "drain", { signal: closed.signal });
    },
    setCookie: (cookie) => void (response.headersSent || response.append("Set-Cookie", cookie)),
  };
}

export function createApp(ctx: Context, frontEnd: FrontEnd, sandboxPages?: RequestHandler): express.Express {
  const app = express().disable("x-powered-by").set("query parser", false);
  app.use(
    observeRequests(ctx, frontEnd),
    securityHeaders(ctx.settings.APP_URL),
    compression(),
    frontEnd.assets,
    neverCached,
  );
  const isHealthy = healthCheck(ctx);
  app.get("/healthz", async (_request, response) => response.sendStatus((await isHealthy()) ? 200 : 503));
  app.get("/metrics", metricsPage(ctx));
  if (sandboxPages) app.use("/sandbox", sandboxPages);
  app.use(paceForms());
  const routes = routeHandler(frontEnd);
  app.use((request, response, next) => {
    const context = loadContext(ctx, request, response);
    response.locals.context = context;
    const payer = async () => {
      const session = await context.session;
      return session?.state === "valid" ? { userId: session.user.id } : {};
    };
    hideConsole(request, context)
      .then(() => ctx.spending.work.run({ payer }, routes, request, response, next))
      .catch(next);
  });
  return app.use(((error, _request, response, _next) => {
    const status =
      error.status ?? (error instanceof URIError || error.code === "ERR_INVALID_URL" ? 400 : 500);
    if (status >= 500) ctx.log.error("request.failed", error, { requestId: response.locals.requestId });
    if (response.headersSent) response.destroy();
    else response.sendStatus(status);
  }) satisfies ErrorRequestHandler);
}
