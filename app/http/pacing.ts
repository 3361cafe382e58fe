import { setImmediate as nextLoop } from "node:timers/promises";
import type { RequestHandler } from "express";
import { Turnstile } from "~/platform/turnstile";

/**
 * Node starts every request that has arrived before it finishes any, so a page would wait out a whole burst
 * of forms. They enter one for each turn of the event loop instead, the shortest first.
 */
export function paceForms(): RequestHandler {
  const door = new Turnstile(1);
  return (request, _response, next) => {
    if (request.method !== "POST") return next();
    async function enter() {
      if (request.socket.destroyed) return;
      next();
      await nextLoop();
    }
    void door.pass(enter, Number(request.get("Content-Length") ?? 0));
  };
}
