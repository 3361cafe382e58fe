import { once, setMaxListeners } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { builtFrontEnd, type FrontEnd } from "~/http/front-end";
import { type Lease, standbyApp } from "~/http/standby";
import { SECOND } from "~/platform/clock";
import type { Log } from "~/platform/log";
import type { Settings } from "~/platform/settings/settings";
import type { Standbys } from "./standbys";

export type LoadFrontEnd = (server: Server) => Promise<FrontEnd>;

const TIME_TO_FINISH_POSTS = 2 * SECOND;

/** Opens the port. Requests wait until `hand` says who serves them. */
export async function listen(
  settings: Settings,
  log: Log,
  loadFrontEnd: LoadFrontEnd = builtFrontEnd,
  standbys?: Standbys,
) {
  // Longer than a proxy keeps an idle connection, or it would send requests down one that we are closing.
  const server = createServer({ keepAliveTimeout: 75 * SECOND });
  const frontEnd = await loadFrontEnd(server);
  let term = new AbortController();
  let lease: Lease = { ended: term.signal };
  const standby = standbyApp(() => lease, frontEnd.assets, log);
  const posts = new Set<ServerResponse>();
  server.on("request", (req, res) => {
    if (standbys?.answer(req, res)) return;
    if (req.method === "POST") posts.add(res.on("close", () => posts.delete(res)));
    (lease.app ?? standby)(req, res);
  });
  await once(server.listen(settings.PORT, settings.HOST), "listening").catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new Error(`Port ${settings.PORT} is in use. Stop the program that has it, or set PORT to another.`);
  });

  return {
    frontEnd,
    hand(to: Omit<Lease, "ended">): void {
      // Pages that were watching this process reconnect, and reach the new primary.
      if (lease.app) server.closeAllConnections();
      term.abort();
      term = new AbortController();
      setMaxListeners(0, term.signal);
      lease = { ...to, ended: term.signal };
    },
    async close(): Promise<void> {
      server.close();
      const deadline = performance.now() + TIME_TO_FINISH_POSTS;
      while (posts.size > 0 && performance.now() < deadline) await sleep(20);
      server.closeAllConnections();
    },
  };
}

export type Listener = Awaited<ReturnType<typeof listen>>;
