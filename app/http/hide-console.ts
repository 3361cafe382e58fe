import { unescape as decode } from "node:querystring";
import type { AppLoadContext } from "@remix-run/node";
import type { Request as ExpressRequest } from "express";
import { consoleState } from "~/domain/operations/console/operators";
import { sessionOf } from "./session";

/**
 * Sends anyone but an operator to a path that no route has. Then every method, query and spelling of /admin
 * gets exactly what an unknown address gets, which a guard in each route could only imitate.
 */
export async function hideConsole(incoming: ExpressRequest, context: AppLoadContext): Promise<void> {
  const { origin, pathname, search } = new URL(`http://site${incoming.originalUrl}`);
  if (!/^\/+admin(\/|$)/i.test(decode(pathname))) return;
  const headers = { Cookie: incoming.get("Cookie") ?? "", "User-Agent": incoming.get("User-Agent") ?? "" };
  const session = await sessionOf({ request: new Request(origin, { headers }), context });
  if (session?.state === "valid" && (await consoleState(context.ctx, session))) return;
  incoming.originalUrl = `/nowhere${pathname}${search}`;
}
