import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import type { RequestHandler } from "express";
import type { Context } from "~/domain/context";
import { scrapeMetrics } from "~/domain/operations/scrape";
import type { FrontEnd } from "./front-end";

const sectionOf = (path: string) => path.split("/").find(Boolean) ?? "";

/** Logs and times each request. Whatever a visitor typed into the address stays out of both. */
export function observeRequests({ log, metrics }: Context, { build }: FrontEnd): RequestHandler {
  const routes = typeof build === "function" ? [] : Object.values(build.routes);
  const sections = new Set([
    "healthz",
    "metrics",
    "assets",
    ...routes.map((route) => sectionOf(route.path ?? "")),
  ]);
  return (request, response, next) => {
    const requestId = randomUUID();
    const started = performance.now();
    const { method, path } = request;
    const route = sections.has(sectionOf(path)) ? `/${sectionOf(path)}` : "other";
    response.locals.requestId = requestId;
    response.set("X-Request-Id", requestId).on("close", () => {
      const ms = performance.now() - started;
      const status = response.statusCode;
      if (route === "/healthz" && status === 200) return;
      const plain = route !== "other" && /^[\w/.-]*$/.test(path);
      log.info("request", { requestId, method, path: plain ? path : route, status, ms: Math.round(ms) });
      const isStream = response.hasHeader("X-Accel-Buffering");
      if (!isStream) metrics.requestSeconds.observe({ route, method, status }, ms / 1000);
    });
    next();
  };
}

const digest = (text: string) => createHash("sha256").update(text).digest();

export function metricsPage(ctx: Context): RequestHandler {
  const token = ctx.settings.METRICS_TOKEN;
  if (!token) return (_request, response) => response.sendStatus(404);
  ctx.metrics.includeProcess();
  return (request, response, next) => {
    if (!timingSafeEqual(digest(request.get("Authorization") ?? ""), digest(`Bearer ${token}`))) {
      return response.set("WWW-Authenticate", "Bearer").sendStatus(401);
    }
    scrapeMetrics(ctx).then((text) => response.type(ctx.metrics.registry.contentType).send(text), next);
  };
}
