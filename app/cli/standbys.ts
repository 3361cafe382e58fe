import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "~/platform/clock";
import { positionOf, replicaCount } from "~/platform/litefs";
import type { Settings } from "~/platform/settings/settings";

const PATH = "/_position";
const GREET_EVERY = SECOND;
const GONE_AFTER = 6 * GREET_EVERY;
/** With STOP_GRACE_SECONDS and the time to close, this stays under fly.toml's kill_timeout. */
const LONGEST_WAIT = 8 * SECOND;
/** For a replica that cannot be asked, such as one of an older release. */
const BLIND_WAIT = SECOND;

/** What the machines of one LiteFS cluster know of each other. Each standby greets the primary every second. */
export class Standbys {
  readonly #greetedAt = new Map<string, number>();
  readonly #token: string;
  #nextGreeting = 0;

  constructor(private readonly settings: Settings) {
    this.#token = createHmac("sha256", settings.SESSION_SECRET).update("standby").digest("hex");
  }

  get #addresses(): string[] {
    const since = performance.now() - GONE_AFTER;
    return [...this.#greetedAt].flatMap(([address, at]) => (at > since ? address : []));
  }

  /** Answers another machine with this one's position. False for any other request. */
  answer(req: IncomingMessage, res: ServerResponse): boolean {
    if (req.url !== PATH) return false;
    const [given, token] = [Buffer.from(String(req.headers["dearly-machine"])), Buffer.from(this.#token)];
    if (given.length !== token.length || !timingSafeEqual(given, token)) return false;
    const host = req.socket.remoteAddress ?? "";
    this.#greetedAt.set(
      `${isIPv6(host) ? `[${host}]` : host}:${Number(req.headers["dearly-port"])}`,
      performance.now(),
    );
    void positionOf(this.settings.DATABASE_PATH).then((position) => res.end(position));
    return true;
  }

  /** Resolves to that machine's position, or to undefined if it does not say. */
  #ask(address: string): Promise<string | undefined> {
    const headers = { "dearly-machine": this.#token, "dearly-port": String(this.settings.PORT) };
    return fetch(`http://${address}${PATH}`, {
      headers,
      redirect: "error",
      signal: AbortSignal.timeout(2 * SECOND),
    })
      .then((response) => (response.ok ? response.text() : undefined))
      .catch(() => undefined);
  }

  greet(primary: string): void {
    if (performance.now() < this.#nextGreeting) return;
    this.#nextGreeting = performance.now() + GREET_EVERY;
    void this.#ask(primary);
  }

  /** An older release does not greet, so it shows as a replica too many. */
  async allRunThisRelease(): Promise<boolean> {
    const replicas = await replicaCount(this.settings.LITEFS_URL);
    return replicas !== undefined && replicas <= this.#addresses.length;
  }

  /** LiteFS copies in the background, and gives up the lease as soon as this process ends. Call it after the last write. */
  async untilCaughtUp() {
    const position = await positionOf(this.settings.DATABASE_PATH);
    const deadline = performance.now() + LONGEST_WAIT;
    const follow = async (address: string) => {
      for (; position && performance.now() < deadline; await sleep(20)) {
        if ((await this.#ask(address)) === position) return true;
      }
      return false;
    };
    const results = await Promise.all(this.#addresses.map(follow));
    const caughtUp = results.filter(Boolean).length;
    const replicas = await replicaCount(this.settings.LITEFS_URL);
    if (caughtUp < (replicas ?? 1)) await sleep(BLIND_WAIT);
    return { position, caughtUp, behind: results.length - caughtUp, replicas };
  }
}
